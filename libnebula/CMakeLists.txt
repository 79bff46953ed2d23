foreach(part IN ITEMS core assets codecs document effect sim draw audio runtime raster bake check inspect)
    add_subdirectory(${part})
endforeach()
