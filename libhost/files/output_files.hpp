// The one writer of files.
#pragma once

#include <cstdint>
#include <exception>
#include <filesystem>
#include <functional>
#include <list>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "libhost/files/file_descriptor.hpp"
#include "libhost/files/paths.hpp"
#include "libhost/files/temporaries.hpp"
#include "nebula/export.hpp"
#include "nebula/output.hpp"

namespace nebula {

enum class Replacing {
    outputs,  // they can be made again, and syncing triples the time of a batch
    sources,  // each is on disk before the next takes its place, and none may be read-only
};

// A set of files that appears whole or not at all. Each is written aside, and none takes its place before
// commit(), which moves them in the order in which they were added, and moves the old ones back if it cannot
// finish. A file that already has the right bytes is left untouched. Standard output ("-"), a device or a
// pipe is written at once.
class OutputFiles {
public:
    using Producer = std::function<void(const ByteSink&)>;

    explicit OutputFiles(Replacing replacing = Replacing::outputs) : replacing_(replacing) {}
    OutputFiles(const OutputFiles&) = delete;
    OutputFiles& operator=(const OutputFiles&) = delete;
    ~OutputFiles();

    // A file that the user named. If it is a link, the file behind it is replaced.
    void add(const std::filesystem::path& path, std::string_view bytes);

    // The same, for bytes that `produce` writes to the sink that it is given.
    void add_streamed(const std::filesystem::path& path, const Producer& produce);

    // A file that we named, inside a folder. A link there may be a stranger's, so it is never followed.
    void add_inside(const std::filesystem::path& folder, const std::filesystem::path& name,
                    std::string_view bytes);
    void add_inside(const std::filesystem::path& folder, std::span<const ExportedFile> files);

    // Like add(), for a file that is written piece by piece. It may be written to until commit().
    ByteSink open(const std::filesystem::path& path);

    // Deletes a file once the others have taken their places.
    void remove(const std::filesystem::path& path) { removals_.push_back(path); }

    // Once a write has failed, this throws that failure again, even if it was caught.
    void commit();

    std::uint64_t total_bytes() const { return total_bytes_; }
    bool changed_anything() const { return changed_anything_; }

private:
    struct Staged {
        FileDescriptor file;  // open until it is whole
        std::filesystem::path target;
        std::unique_ptr<Temporary> temporary;  // none for a stream, which is written directly
        bool has_name;
    };

    void as_part_of_set(const std::function<void()>& action);
    void move_into_place();
    Staged& begin(const std::filesystem::path& target, bool is_direct);
    void write(Staged& staged, std::string_view bytes);
    void finish(Staged& staged);
    void stage(const std::filesystem::path& target, const Producer& produce);
    void create_folders(const std::filesystem::path& folder);

    Replacing replacing_;
    std::list<Staged> staged_;
    std::exception_ptr failure_;
    std::vector<std::filesystem::path> created_folders_;
    std::vector<std::filesystem::path> removals_;
    std::uint64_t total_bytes_ = 0;
    bool changed_anything_ = false;
};

}  // namespace nebula
