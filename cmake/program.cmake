# The cartwright program. Each src/cli/command_NAME.c defines `command_NAME` and so joins the command table.
file(GLOB program_sources CONFIGURE_DEPENDS src/cli/*.c)
foreach(source IN LISTS program_sources)
    if(source MATCHES "/(command_[a-z_]+)\\.c$")
        string(APPEND command_list "COMMAND(${CMAKE_MATCH_1})\n")
    endif()
endforeach()
file(CONFIGURE OUTPUT generated/command_list.inc CONTENT "${command_list}")

add_executable(cartwright ${program_sources})
target_include_directories(cartwright PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(cartwright PRIVATE cartwright_internal PkgConfig::POPT)
