/* What a 1.2 project must avoid, to play the same after GB Studio 4's own migration. Each rule was learned
 * from 4.1.3, by bench_gb_studio. */
#ifndef SUPPORT_MIGRATION_AUDIT_H
#define SUPPORT_MIGRATION_AUDIT_H

#include "gbs/model/model.h"

/* Says in `error` which rule is broken, and where. */
bool audit_migration(const GbsProject *project, cw_error *error);

#endif
