#include "libnebula/core/file_content.hpp"

#include "libnebula/core/platform.hpp"

namespace nebula {

FileContent::FileContent(std::string bytes) {
    auto owned = std::make_shared<const std::string>(std::move(bytes));
    bytes_ = *owned;
    owner_ = std::move(owned);
}

void FileContent::release(std::string_view part) const {
    if (on_release_ != nullptr) on_release_(part);
}

void reserve_large(std::string& buffer, std::size_t size) {
    buffer.reserve(size);
    platform::prepare_to_fill(buffer.data(), size);
}

}  // namespace nebula
