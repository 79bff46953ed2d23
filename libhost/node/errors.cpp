#include <array>
#include <cerrno>
#include <map>
#include <string_view>

#include "libhost/node/host.hpp"

namespace nebula::host {

int last_error() {
    static const std::map<std::string_view, int> numbers = {{"EACCES", EACCES},
                                                            {"EBADF", EBADF},
                                                            {"EBUSY", EBUSY},
                                                            {"EDQUOT", EDQUOT},
                                                            {"EEXIST", EEXIST},
                                                            {"EFBIG", EFBIG},
                                                            {"EINVAL", EINVAL},
                                                            {"EISDIR", EISDIR},
                                                            {"ELOOP", ELOOP},
                                                            {"EMFILE", EMFILE},
                                                            {"ENAMETOOLONG", ENAMETOOLONG},
                                                            {"ENFILE", ENFILE},
                                                            {"ENODEV", ENODEV},
                                                            {"ENOENT", ENOENT},
                                                            {"ENOMEM", ENOMEM},
                                                            {"ENOSPC", ENOSPC},
                                                            {"ENOTDIR", ENOTDIR},
                                                            {"ENOTEMPTY", ENOTEMPTY},
                                                            {"ENOTSUP", ENOTSUP},
                                                            {"ENXIO", ENXIO},
                                                            {"EPERM", EPERM},
                                                            {"EPIPE", EPIPE},
                                                            {"EROFS", EROFS},
                                                            {"ESPIPE", ESPIPE},
                                                            {"EXDEV", EXDEV}};
    std::array<char, 32> name{};
    host_error(name.data(), name.size() - 1);
    const auto found = numbers.find(name.data());
    return found == numbers.end() ? EIO : found->second;
}

}  // namespace nebula::host
