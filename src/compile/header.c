#include "compile/header.h"

#include <glib.h>
#include <string.h>

enum {
    LOGO = 0x104,
    TITLE = 0x134,
    COLOR_FLAG = 0x143,
    MAPPER = 0x147,
    ROM_SIZE = 0x148,
    RAM_SIZE = 0x149,
    REGION = 0x14A,
    HEADER_CHECKSUM = 0x14D,
    ROM_CHECKSUM = 0x14E,
    HEADER_END = 0x150
};
enum { ALSO_IN_COLOR = 0x80, RAM_8_KB = 0x02, OVERSEAS = 0x01, SMALLEST_ROM = 0x8000 };

/* The boot ROM starts no cartridge without these bytes. */
static const uint8_t BOOT_LOGO[] = {0xCE, 0xED, 0x66, 0x66, 0xCC, 0x0D, 0x00, 0x0B, 0x03, 0x73, 0x00, 0x83,
                                    0x00, 0x0C, 0x00, 0x0D, 0x00, 0x08, 0x11, 0x1F, 0x88, 0x89, 0x00, 0x0E,
                                    0xDC, 0xCC, 0x6E, 0xE6, 0xDD, 0xDD, 0xD9, 0x99, 0xBB, 0xBB, 0x67, 0x63,
                                    0x6E, 0x0E, 0xEC, 0xCC, 0xDD, 0xDC, 0x99, 0x9F, 0xBB, 0xB9, 0x33, 0x3E};

static void write_title(uint8_t *bytes, const char *title) {
    g_autofree char *plain = g_str_to_ascii(title, "C");
    for (int i = 0; i < COLOR_FLAG - TITLE && plain[i]; i++)
        bytes[TITLE + i] = g_ascii_isprint(plain[i]) ? (uint8_t)g_ascii_toupper(plain[i]) : ' ';
}

static uint16_t sum_of(const cw_buffer *rom) {
    unsigned sum = 0;
    for (size_t i = 0; i < rom->size; i++)
        sum += rom->data[i];
    return (uint16_t)(sum - rom->data[ROM_CHECKSUM] - rom->data[ROM_CHECKSUM + 1]);
}

void header_write(cw_buffer *rom, const char *title, uint8_t mapper, bool has_color) {
    uint8_t *bytes = rom->data;
    memset(bytes + TITLE, 0, HEADER_END - TITLE);
    memcpy(bytes + LOGO, BOOT_LOGO, sizeof BOOT_LOGO);
    write_title(bytes, title);
    bytes[COLOR_FLAG] = has_color ? ALSO_IN_COLOR : 0;
    bytes[MAPPER] = mapper;
    bytes[ROM_SIZE] = (uint8_t)g_bit_nth_lsf(rom->size / SMALLEST_ROM, -1);
    bytes[RAM_SIZE] = RAM_8_KB;
    bytes[REGION] = OVERSEAS;
    for (int i = TITLE; i < HEADER_CHECKSUM; i++)
        bytes[HEADER_CHECKSUM] -= bytes[i] + 1;
    uint16_t sum = sum_of(rom);
    bytes[ROM_CHECKSUM] = (uint8_t)(sum >> 8);
    bytes[ROM_CHECKSUM + 1] = (uint8_t)sum;
}
