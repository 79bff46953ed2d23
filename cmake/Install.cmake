# What cmake --install gives. The tools and libraries are those that the functions in Targets.cmake have made.
include(GNUInstallDirs)

# Debian's own package "nebula" is an unrelated program, which an upgrade would put in place of ours.
set(NEBULA_PACKAGE_NAME nebula-particles)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME nebula)

get_property(tools GLOBAL PROPERTY NEBULA_TOOLS)
if(tools)
    install(TARGETS ${tools})
    include("${CMAKE_CURRENT_LIST_DIR}/ManPages.cmake")
    nebula_install_man_pages(${tools})
endif()

install(DIRECTORY libnebula/contracts/generated/ DESTINATION "${CMAKE_INSTALL_DATADIR}/nebula/schemas"
    FILES_MATCHING PATTERN "*.schema.json")

set(doc_folder "${CMAKE_INSTALL_DATAROOTDIR}/doc/${NEBULA_PACKAGE_NAME}")
install(DIRECTORY docs/ DESTINATION "${doc_folder}")
install(FILES LICENSE DESTINATION "${doc_folder}" RENAME copyright)

include("${CMAKE_CURRENT_LIST_DIR}/Export.cmake")
nebula_install_cmake_package(dev_packages)

if(PROJECT_IS_TOP_LEVEL)
    include("${CMAKE_CURRENT_LIST_DIR}/Debian.cmake")
    nebula_configure_deb(${dev_packages})
endif()
