find_package(PkgConfig REQUIRED)

# nebula_system_library(TARGET PACKAGE find_package-arguments... | MODULE pkg-config-name
#                       [DEBIAN dev-package] [HEADERS_ONLY])
# Finds a library, and records how the installed package finds it again. One that is HEADERS_ONLY is compiled
# into ours, so nobody who links ours needs it.
function(nebula_system_library target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "HEADERS_ONLY" "MODULE;DEBIAN" "PACKAGE")
    if(arg_MODULE)
        pkg_check_modules(${arg_MODULE} REQUIRED IMPORTED_TARGET ${arg_MODULE})
        set(finder "_nebula_find_module(${arg_MODULE})")
    else()
        find_package(${arg_PACKAGE} REQUIRED)
        list(JOIN arg_PACKAGE " " arguments)
        set(finder "_nebula_find_package(${arguments})")
    endif()
    set_property(GLOBAL PROPERTY NEBULA_FINDER_${target} "${finder}")
    set_property(GLOBAL PROPERTY NEBULA_DEBIAN_${target} "${arg_DEBIAN}")
    set_property(GLOBAL PROPERTY NEBULA_HEADERS_ONLY_${target} ${arg_HEADERS_ONLY})
endfunction()
