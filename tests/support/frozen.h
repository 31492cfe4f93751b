/* What version 0.1.0 wrote for each of its commands. */
#ifndef SUPPORT_FROZEN_H
#define SUPPORT_FROZEN_H

/* A new copy of tests/frozen/outputs-1.tar.gz, which a test may change. The ROMs, pages and the report are of
 * the fixture project 1.2. To keep it small, the generated games have lost their largest files. */
const char *frozen_outputs(void);

#endif
