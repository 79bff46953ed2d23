# Builds other people's libraries for WebAssembly, from the folders that scripts/lib/emscripten.sh unpacks in SOURCES.
# Most are compiled from a list of their files: their own builds probe the system, at a second for each probe.
cmake_minimum_required(VERSION 3.22)
project(NebulaWasmLibraries LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
add_compile_options(-O2 -DNDEBUG -w)

# library(NAME PACKAGE FILES globs... [EXCEPT regex] [INCLUDES folders...] [DEFINES names...])
function(library name package)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "EXCEPT" "FILES;INCLUDES;DEFINES")
    list(TRANSFORM arg_FILES PREPEND "${SOURCES}/${package}/")
    list(TRANSFORM arg_INCLUDES PREPEND "${SOURCES}/")
    file(GLOB files ${arg_FILES})
    if(arg_EXCEPT)
        list(FILTER files EXCLUDE REGEX "/(${arg_EXCEPT})\\.c$")
    endif()
    add_library(${name} STATIC ${files})
    target_include_directories(${name} PRIVATE "${SOURCES}/${package}" ${arg_INCLUDES} "${PROJECT_BINARY_DIR}/include")
    target_compile_definitions(${name} PRIVATE ${arg_DEFINES})
    install(TARGETS ${name} DESTINATION lib)
endfunction()

# headers(DESTINATION globs...)
function(headers destination)
    list(TRANSFORM ARGN PREPEND "${SOURCES}/")
    file(GLOB files ${ARGN})
    install(FILES ${files} DESTINATION include/${destination})
endfunction()

library(deflate libdeflate FILES lib/*.c)
library(fmt fmtlib FILES src/format.cc INCLUDES fmtlib/include)
library(gif giflib FILES egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c quantize.c)
library(webp libwebp FILES sharpyuv/*.c src/dec/*.c src/dsp/*.c src/enc/*.c src/mux/*.c src/utils/*.c
    EXCEPT "[a-z_]*_(mips[a-z0-9_]*|msa|neon|sse2|sse41)")
library(z zlib FILES adler32.c crc32.c deflate.c inf*.c trees.c zutil.c)
headers(. libdeflate/libdeflate.h giflib/gif_lib.h)
headers(webp libwebp/src/webp/*.h)

configure_file("${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt" include/pnglibconf.h COPYONLY)
library(png libpng1.6 FILES png*.c EXCEPT pngtest INCLUDES zlib)
# Inlined, every conversion of a row is one huge function, which an engine then spends long on optimising.
target_compile_options(png PRIVATE -fno-inline-functions)
headers(. libpng1.6/png.h libpng1.6/pngconf.h)

# What libjpeg-turbo's own build would find. Its plain C gives the same pixels as its assembly.
set(VERSION 2.1.5)
set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
set(JPEG_LIB_VERSION 62)
set(BITS_IN_JSAMPLE 8)
set(MEM_SRCDST_SUPPORTED 1)
set(INLINE inline)
set(THREAD_LOCAL _Thread_local)
set(SIZE_T 4)
configure_file("${SOURCES}/libjpeg-turbo/jconfig.h.in" include/jconfig.h)
configure_file("${SOURCES}/libjpeg-turbo/jconfigint.h.in" include/jconfigint.h)
configure_file("${SOURCES}/libjpeg-turbo/jversion.h.in" include/jversion.h)
library(jpeg libjpeg-turbo FILES jcomapi.c jd*.c jerror.c jid*.c jmem*.c jquant*.c jsimd_none.c jutils.c
    EXCEPT "jdarith|jdatadst.*|jdatasrc-tj|jdcol565|jdcolext|jdmrg565|jdmrgext")
headers(. libjpeg-turbo/jerror.h libjpeg-turbo/jmorecfg.h libjpeg-turbo/jpeglib.h)
install(FILES "${PROJECT_BINARY_DIR}/include/jconfig.h" "${PROJECT_BINARY_DIR}/include/pnglibconf.h" DESTINATION include)

set(ZLIB_INCLUDE_DIR "${SOURCES}/zlib" CACHE PATH "")
set(ZLIB_LIBRARY z CACHE STRING "")
foreach(option IN ITEMS BUILD_DOC BUILD_EXAMPLES BUILD_REGRESS BUILD_SHARED_LIBS BUILD_TOOLS ENABLE_BZIP2
        ENABLE_COMMONCRYPTO ENABLE_GNUTLS ENABLE_LZMA ENABLE_MBEDTLS ENABLE_OPENSSL)
    set(${option} OFF CACHE BOOL "")
endforeach()
add_subdirectory("${SOURCES}/libzip" libzip)

set(INCLUDE_STDINT_H 1)
set(INCLUDE_INTTYPES_H 0)
set(INCLUDE_SYS_TYPES_H 0)
foreach(bits IN ITEMS 16 32 64)
    set(SIZE${bits} int${bits}_t)
    set(USIZE${bits} uint${bits}_t)
endforeach()
configure_file("${SOURCES}/libogg/include/ogg/config_types.h.in" include/ogg/config_types.h)
install(FILES "${PROJECT_BINARY_DIR}/include/ogg/config_types.h" DESTINATION include/ogg)

library(ogg libogg FILES src/*.c INCLUDES libogg/include)
library(vorbis libvorbis FILES lib/*.c EXCEPT "barkmel|psytune|tone|vorbisenc" INCLUDES libogg/include libvorbis/include)
library(opus opus FILES celt/*.c silk/*.c src/opus.c src/opus_decoder.c src/opus_multistream.c
    src/opus_multistream_decoder.c src/repacketizer.c
    EXCEPT opus_custom_demo
    INCLUDES opus/include opus/celt opus/silk opus/silk/float DEFINES OPUS_BUILD VAR_ARRAYS HAVE_LRINTF)
library(opusfile opusfile FILES src/info.c src/internal.c src/opusfile.c src/stream.c
    INCLUDES libogg/include opus/include opusfile/include)
library(miniaudio miniaudio FILES miniaudio.c DEFINES MA_NO_DEVICE_IO MA_NO_ENCODING MA_NO_ENGINE MA_NO_GENERATION
    MA_NO_NODE_GRAPH MA_NO_RESOURCE_MANAGER MA_NO_THREADING)
headers(. miniaudio/miniaudio.h opus/include/*.h opusfile/include/*.h)
headers(ogg libogg/include/ogg/*.h)
headers(vorbis libvorbis/include/vorbis/*.h)

headers(. libstb/stb_image.h libstb/stb_rect_pack.h)
install(DIRECTORY "${SOURCES}/cli11/include/" "${SOURCES}/fast-float/include/" "${SOURCES}/fmtlib/include/"
    "${SOURCES}/nlohmann-json3/include/" "${SOURCES}/spdlog/include/" "${SOURCES}/highway/hwy"
    DESTINATION include FILES_MATCHING PATTERN *.h PATTERN *.hpp)

# Debian's copyright file names every holder, but leaves out the text of a common licence, such as Apache's.
file(GLOB copyrights "${SOURCES}/*/debian/copyright")
foreach(copyright IN LISTS copyrights)
    string(REGEX REPLACE "/debian/copyright$" "" folder "${copyright}")
    cmake_path(GET folder FILENAME package)
    file(GLOB own_texts LIST_DIRECTORIES false "${folder}/COPYING" "${folder}/LICENSE*" "${folder}/PATENTS"
        "${folder}/README.ijg")
    install(FILES "${copyright}" ${own_texts} DESTINATION licenses/${package})
endforeach()
