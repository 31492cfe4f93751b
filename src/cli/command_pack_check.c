#include "cartwright/pack.h"
#include "cli/cli.h"

#include <stdio.h>

static int run(CliCall *call) {
    const CliOption options[] = {{0}};
    if (!cli_parse(call, options, 0, SIZE_MAX))
        return call->status;

    cw_error error;
    cw_packs *packs = cw_packs_check(call->arguments.items, call->arguments.count, &error);
    if (!packs)
        return cli_fail(&error);
    size_t faults = cw_packs_fault_count(packs);
    for (size_t i = 0; i < faults; i++)
        puts(cw_packs_fault(packs, i));
    for (size_t i = 0; i < cw_packs_warning_count(packs); i++)
        printf("warning: %s\n", cw_packs_warning(packs, i));
    puts(cw_packs_summary(packs));
    cw_packs_free(packs);
    return faults ? CLI_FAULTS : CLI_DONE;
}

const CliCommand command_pack_check = {"pack check", "[PACK]...", "Name each mistake in a pack",
                                       "pack check my-pack", run};
