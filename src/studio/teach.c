/* The requests of the Teach tab. A taught game goes into an RPG by an edit. */
#include "cartwright/cartridge.h"
#include "studio/request.h"

bool answer_arena(const Request *request) {
    files_take(request->files, "arena.html", cw_rules_page(NULL));
    return true;
}

bool answer_cartridge(const Request *request) {
    const char *text = message_text(request->message, "rules");
    cw_rules *rules = cw_rules_parse(text, strlen(text), "the rules", request->error);
    cw_rom *rom = rules ? cw_rules_cartridge(rules, NULL, 0, request->error) : NULL;
    cw_rules_free(rules);
    if (!rom)
        return false;
    pool_adopt(request->memory, rom, (GDestroyNotify)cw_rom_free);
    files_add(request->files, "game.gb", cw_rom_bytes(rom)->data, cw_rom_bytes(rom)->size);
    return request_add_page(request, cw_rom_bytes(rom), "Arena");
}
