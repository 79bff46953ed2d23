#include <webp/encode.h>
#include <webp/mux.h>

#include <cmath>

#include "libnebula/codecs/animation.hpp"
#include "libnebula/core/errors.hpp"

namespace nebula {
namespace {

// A browser shows a shorter frame for 100 ms.
constexpr int kShortestMilliseconds = 11;

class WebpAnimation : public Animation {
public:
    WebpAnimation(Size size, ByteSink write)
        : write_(std::move(write)), encoder_(nullptr, WebPAnimEncoderDelete) {
        WebPAnimEncoderOptions options;
        check(WebPAnimEncoderOptionsInit(&options) != 0 && WebPConfigInit(&config_) != 0);
        options.anim_params.bgcolor = 0;
        // Every frame stands alone: lossy differences from the frame before would leave ghosts of faint
        // smoke.
        options.kmax = 1;
        config_.quality = 90;
        config_.method = 2;
        encoder_.reset(
            WebPAnimEncoderNew(static_cast<int>(size.width), static_cast<int>(size.height), &options));
        check(encoder_ != nullptr);
    }

    void add(const Image& frame, double start, double end) override {
        end_ = end;
        if (milliseconds(start) < earliest_next_) return;
        earliest_next_ = milliseconds(start) + kShortestMilliseconds;
        WebPPicture picture;
        check(WebPPictureInit(&picture) != 0);
        const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> owner(&picture, WebPPictureFree);
        picture.use_argb = 1;
        picture.width = static_cast<int>(frame.width);
        picture.height = static_cast<int>(frame.height);
        check(WebPPictureImportRGBA(&picture, frame.pixels.data(), 4 * picture.width) != 0);
        check(WebPAnimEncoderAdd(encoder_.get(), &picture, milliseconds(start), &config_) != 0);
    }

    void finish() override {
        WebPData file;
        WebPDataInit(&file);
        const std::unique_ptr<WebPData, decltype(&WebPDataClear)> owner(&file, WebPDataClear);
        check(WebPAnimEncoderAdd(encoder_.get(), nullptr, std::max(milliseconds(end_), earliest_next_),
                                 nullptr) != 0);
        check(WebPAnimEncoderAssemble(encoder_.get(), &file) != 0);
        write_({reinterpret_cast<const char*>(file.bytes), file.size});
    }

private:
    static int milliseconds(double seconds) {
        return static_cast<int>(std::min(std::round(seconds * 1000), 2e9));
    }

    void check(bool is_fine) const {
        if (is_fine) return;
        fail(codes::kCannotWrite, std::string("cannot encode WebP: ") +
                                      (encoder_ ? WebPAnimEncoderGetError(encoder_.get()) : "too large"));
    }

    ByteSink write_;
    WebPConfig config_{};
    std::unique_ptr<WebPAnimEncoder, decltype(&WebPAnimEncoderDelete)> encoder_;
    double end_ = 0;
    int earliest_next_ = 0;
};

}  // namespace

std::unique_ptr<Animation> webp_animation(Size size, ByteSink write) {
    return std::make_unique<WebpAnimation>(size, std::move(write));
}

}  // namespace nebula
