foreach(part IN ITEMS core assets document effect sim render bake check inspect)
    add_subdirectory(${part})
endforeach()
