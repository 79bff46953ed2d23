foreach(part IN ITEMS core assets document effect sim render bake check)
    add_subdirectory(${part})
endforeach()
