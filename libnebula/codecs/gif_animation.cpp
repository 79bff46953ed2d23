#include <gif_lib.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "libnebula/codecs/animation.hpp"
#include "libnebula/codecs/palette.hpp"
#include "libnebula/core/errors.hpp"

namespace nebula {
namespace {

class GifAnimation : public Animation {
public:
    GifAnimation(Size size, ByteSink write)
        : write_(std::move(write)), file_(EGifOpen(this, collect, nullptr), close) {
        if (!file_) throw std::bad_alloc();
        EGifSetGifVersion(file_.get(), true);
        std::array<GifColorType, 2> black{};
        const ColorMapObject background{black.size(), 1, false, black.data()};
        check(EGifPutScreenDesc(file_.get(), static_cast<int>(size.width), static_cast<int>(size.height), 8,
                                0, &background));
        // The extension that makes it repeat for ever.
        check(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(file_.get(), 11, "NETSCAPE2.0"));
        check(EGifPutExtensionBlock(file_.get(), 3, "\1\0\0"));
        check(EGifPutExtensionTrailer(file_.get()));
    }

    // Browsers slow down frames of under 2/100 s, so above 50 a second some are left out.
    void add(const Image& frame, double start, double end) override {
        constexpr double kShortestDelay = 2;
        const double owed = std::round(end * 100) - shown_;
        if (owed < kShortestDelay && start > 0) return;
        const double delay = std::clamp(owed, kShortestDelay, 65535.0);
        shown_ += delay;
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false, static_cast<int>(delay),
                                           NO_TRANSPARENT_COLOR};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());
        check(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
        put_image(frame);
        write_(std::exchange(pending_, {}));
    }

    void finish() override {
        file_.reset();
        write_(pending_);
    }

private:
    void put_image(const Image& frame) {
        IndexedImage indexed = reduce_colours(frame);
        std::array<GifColorType, 256> colours{};
        std::transform(indexed.colours.begin(), indexed.colours.end(), colours.begin(),
                       [](const auto& parts) {
                           return GifColorType{parts[0], parts[1], parts[2]};
                       });
        const ColorMapObject palette{colours.size(), 8, false, colours.data()};
        check(EGifPutImageDesc(file_.get(), 0, 0, static_cast<int>(frame.width),
                               static_cast<int>(frame.height), false, &palette));
        check(EGifPutLine(file_.get(), indexed.indices.data(), static_cast<int>(indexed.indices.size())));
    }

    // A failed write throws, which must not happen inside the C library; so its bytes wait here.
    static int collect(GifFileType* file, const GifByteType* bytes, int count) {
        static_cast<GifAnimation*>(file->UserData)->pending_.append(bytes, bytes + count);
        return count;
    }

    static void close(GifFileType* file) { EGifCloseFile(file, nullptr); }

    void check(int result) const {
        if (result != GIF_OK)
            fail(codes::kCannotWrite, "cannot encode GIF: giflib error " + std::to_string(file_->Error));
    }

    ByteSink write_;
    std::string pending_;
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> file_;
    double shown_ = 0;  // hundredths of a second
};

}  // namespace

std::unique_ptr<Animation> gif_animation(Size size, ByteSink write) {
    return std::make_unique<GifAnimation>(size, std::move(write));
}

}  // namespace nebula
