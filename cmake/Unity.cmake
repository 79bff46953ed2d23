# Most of a compiler's work on a small file is in headers and templates that its neighbours use too. So the sources
# of a folder are compiled as one unit, in which each sees the private names of those before it. A program that
# calls into a unit links all that the unit needs.

# A source that has options of its own, or that joins the target later, is compiled alone.
function(nebula_unite_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # GCC takes an included source for a header, where a member of a private type would be a fault.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        # A macro would reach the files after it, and come too late for a header that it configures.
        file(STRINGS "${source}" macros REGEX "^#define ")
        if(NOT macros)
            cmake_path(GET source PARENT_PATH folder)
            string(MAKE_C_IDENTIFIER "${target}/${folder}" group)
            set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
endfunction()
