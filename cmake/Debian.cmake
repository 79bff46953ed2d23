# Has CPack make one .deb of all that is installed. The arguments are the -dev packages that linking needs.
function(nebula_configure_deb)
    set(CPACK_GENERATOR DEB)
    set(CPACK_SOURCE_GENERATOR "")
    set(CPACK_PACKAGE_NAME ${NEBULA_PACKAGE_NAME})
    set(CPACK_PACKAGE_CONTACT "The Nebula authors")
    set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
    set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
    string(CONCAT CPACK_DEBIAN_PACKAGE_DESCRIPTION
        "Command-line tools that migrate, pack, verify, run and draw effects, with no\n"
        "browser and no GPU; their JSON Schemas; and the C++ library, with its CMake\n"
        "package. Linking the library needs the suggested packages.")

    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    list(JOIN NEBULA_DEBIAN_LOADED_LIBRARIES ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
    list(JOIN ARGN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)

    set(CPACK_STRIP_FILES ON)
    set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/scripts/PrepareDeb.cmake")
    set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
    # Naming the component keeps CPack from overwriting install_manifest.txt, the record of a real installation.
    set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR}" ${PROJECT_NAME} ${CMAKE_INSTALL_DEFAULT_COMPONENT_NAME} /)
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endfunction()
