#include "arena/rules/text_buffer.h"

#include <stdarg.h>

TextBuffer text_buffer_on(char *buffer, size_t size) {
    buffer[0] = '\0';
    return (TextBuffer){buffer, size, 0};
}

static void put(TextBuffer *out, char letter) {
    if (out->length + 1 < out->size) {
        out->text[out->length] = letter;
        out->text[out->length + 1] = '\0';
    }
    out->length++;
}

static void put_digits(TextBuffer *out, uint64_t value, int decimals) {
    char digits[24];
    int count = 0;
    do {
        digits[count++] = (char)('0' + value % 10);
        value /= 10;
    } while (value || count <= decimals);
    while (count--) {
        put(out, digits[count]);
        if (count == decimals && decimals)
            put(out, '.');
    }
}

static void put_number(TextBuffer *out, double value, int decimals) {
    double scaled = value < 0 ? -value : value;
    for (int place = 0; place < decimals; place++)
        scaled *= 10;
    uint64_t digits = (uint64_t)(scaled + 0.5);
    if (value < 0 && digits)
        put(out, '-');
    put_digits(out, digits, decimals);
}

void text_buffer_print(TextBuffer *out, const char *format, ...) {
    va_list values;
    va_start(values, format);
    for (; *format; format++) {
        if (*format != '%' || *++format == '%') {
            put(out, *format);
        } else if (*format == 's') {
            for (const char *text = va_arg(values, const char *); *text; text++)
                put(out, *text);
        } else if (*format == 'c') {
            put(out, (char)va_arg(values, int));
        } else if (*format == 'd') {
            put_number(out, va_arg(values, int), 0);
        } else if (*format == 'u') {
            put_digits(out, va_arg(values, unsigned), 0);
        } else {
            put_number(out, va_arg(values, double), format[1] - '0');
            format += 2;
        }
    }
    va_end(values);
}

void text_buffer_quote(TextBuffer *out, const char *text) {
    put(out, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            put(out, '\\');
        put(out, (unsigned char)*text < ' ' ? ' ' : *text);
    }
    put(out, '"');
}

void text_buffer_comma(TextBuffer *out) {
    if (out->length == 0 || out->length >= out->size)
        return;
    char last = out->text[out->length - 1];
    if (last != '[' && last != '{' && last != ':')
        put(out, ',');
}
