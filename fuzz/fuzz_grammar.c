#include "cartwright/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    cw_grammar *grammar = cw_grammar_parse(data, size, "grammar", NULL);
    if (grammar)
        cw_grammar_expand(grammar, "#origin#", 1, 0, NULL);
    cw_grammar_free(grammar);
    return 0;
}
