nebula_library(core
    SOURCES asset.cpp base64.cpp data_uri.cpp errors.cpp file_content.cpp json.cpp json_writer.cpp
            literal_parser.cpp output_files.cpp parallel.cpp scanner.cpp sha256.cpp source_text.cpp
            text.cpp text_reader.cpp
    LINKS fmt::fmt nlohmann_json::nlohmann_json OpenSSL::Crypto TBB::tbb)
