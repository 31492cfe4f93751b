#include "cartwright/base.h"

const char *cw_version(void) {
    return VERSION;
}
