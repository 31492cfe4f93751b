# Each bench/bench_NAME.py gets a launcher beside the compiled benchmarks, which gives it this build's library.
file(GLOB python_benches CONFIGURE_DEPENDS bench/bench_*.py)
foreach(script IN LISTS python_benches)
    get_filename_component(name ${script} NAME_WE)
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/bench/${name} CONTENT "#!/bin/sh
export PYTHONPATH='${PROJECT_SOURCE_DIR}/python' CARTWRIGHT_LIBRARY='${PROJECT_BINARY_DIR}/libcartwright.so'
exec '${PROJECT_SOURCE_DIR}/scripts/with-python' python -B '${script}' \"$@\"
" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
    add_custom_target(${name})
    add_dependencies(${name} cartwright_shared)
endforeach()
