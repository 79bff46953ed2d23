# Makes each tool's man page from its --help whenever the tool is built, and installs it.
function(nebula_install_man_pages)
    find_program(HELP2MAN_PROGRAM help2man)
    if(NOT HELP2MAN_PROGRAM OR CMAKE_CROSSCOMPILING)
        message(WARNING "No man pages will be installed: they need help2man, and tools that run on this machine.")
        return()
    endif()
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/scripts/WriteManPage.cmake")
    set(pages "")
    foreach(tool IN LISTS ARGN)
        set(page "${PROJECT_BINARY_DIR}/man/${tool}.1")
        set(others ${ARGN})
        list(REMOVE_ITEM others ${tool})
        add_custom_command(OUTPUT "${page}"
            COMMAND "${CMAKE_COMMAND}" "-DHELP2MAN=${HELP2MAN_PROGRAM}" "-DTOOL=$<TARGET_FILE:${tool}>"
                    "-DOTHERS=${others}" "-DMANUAL=share/doc/${NEBULA_PACKAGE_NAME}" "-DPAGE=${page}" -P "${script}"
            DEPENDS ${tool} "${script}" VERBATIM)
        list(APPEND pages "${page}")
    endforeach()
    add_custom_target(nebula_man_pages ALL DEPENDS ${pages})
    install(FILES ${pages} DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endfunction()
