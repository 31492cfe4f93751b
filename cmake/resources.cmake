# Embeds files in the library, where src/base/resource.h finds them by name.
set(CARTWRIGHT_RESOURCE_TABLE ${PROJECT_BINARY_DIR}/resource_table.S)

# PATH is absolute, and may be the output of a custom command.
function(cartwright_embed name path)
    set_property(GLOBAL APPEND PROPERTY CARTWRIGHT_RESOURCES "${name}")
    set_property(GLOBAL PROPERTY "CARTWRIGHT_RESOURCE_${name}" "${path}")
endfunction()

# Leaves out the subfolders that are named after it.
function(cartwright_embed_folder folder)
    file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*)
    foreach(subfolder IN LISTS ARGN)
        list(FILTER names EXCLUDE REGEX "^${folder}/${subfolder}/")
    endforeach()
    foreach(name IN LISTS names)
        cartwright_embed("${name}" "${PROJECT_SOURCE_DIR}/${name}")
    endforeach()
endfunction()

function(cartwright_write_resource_table)
    get_property(names GLOBAL PROPERTY CARTWRIGHT_RESOURCES)
    list(SORT names)
    set(count 0)
    foreach(name IN LISTS names)
        get_property(path GLOBAL PROPERTY "CARTWRIGHT_RESOURCE_${name}")
        list(APPEND paths "${path}")
        string(APPEND contents "BYTES(.Lname${count}, .Lname_end${count}, .ascii \"${name}\")\n"
               "BYTES(.Ldata${count}, .Lend${count}, .incbin \"${path}\")\n")
        string(APPEND rows "POINTER .Lname${count}; POINTER .Ldata${count}; POINTER .Lend${count} - .Ldata${count}\n")
        math(EXPR count "${count} + 1")
    endforeach()
    configure_file(${PROJECT_SOURCE_DIR}/cmake/resource_table.S.in ${CARTWRIGHT_RESOURCE_TABLE} @ONLY)
    set_source_files_properties(${CARTWRIGHT_RESOURCE_TABLE} PROPERTIES OBJECT_DEPENDS "${paths}")
endfunction()
