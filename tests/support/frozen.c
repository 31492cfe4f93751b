#include "support/frozen.h"

#include "support/test.h"

const char *frozen_outputs(void) {
    const char *folder = test_folder(), *archive = test_source_path("tests/frozen/outputs-1.tar.gz");
    TestResult result = test_spawn((const char *[]){"tar", "-xmzof", archive, "-C", folder, NULL});
    assert_string_equal(result.err, "");
    return folder;
}
