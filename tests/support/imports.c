#include "support/imports.h"

#include "base/files.h"
#include "content/library/library.h"
#include "support/test.h"

GbsProject *imports_orchard(void) {
    cw_error error;
    GbsProject *project = cw_project_open(test_source_path("examples/orchard"), &error);
    assert_ok(project, error);
    return pool_adopt(test_memory(), project, (GDestroyNotify)cw_project_free);
}

Imported imports_pack(const GbsProject *project, unsigned flags) {
    cw_error error;
    const char *folder = test_join(test_folder(), "pack");
    g_autoptr(cw_files) files = cw_import(project, flags, &error);
    assert_ok(files && cw_files_write(files, folder, false, &error), error);
    Library *library = library_open(&folder, 1, true, &error);
    assert_ok(library, error);
    return (Imported){folder, test_read_text(test_join(folder, "notes.md")),
                      pool_adopt(test_memory(), library, (GDestroyNotify)library_free)};
}

const Drawing *imports_drawing(Imported pack, const char *name) {
    for (int i = 0; i < pack.library->drawing_count; i++)
        if (g_str_equal(pack.library->drawings[i]->template.name, name))
            return pack.library->drawings[i];
    test_stop(name, "the pack has no such template", __FILE__, __LINE__);
}
