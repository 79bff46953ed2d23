nebula_library(core
    SOURCES asset.cpp base64.cpp data_uri.cpp errors.cpp exact_math.cpp file_content.cpp json.cpp
            json_writer.cpp literal_parser.cpp output_files.cpp parallel.cpp scanner.cpp sha256.cpp simd.cpp source_text.cpp
            text.cpp text_reader.cpp
    LINKS fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::sleef TBB::tbb)
