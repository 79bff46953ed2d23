// Decodes the image or the sound on standard input. Prints its width or its rate on a line, and then its
// pixels or its samples as they lie in memory.
#include <iostream>
#include <iterator>

#include "libnebula/codecs/image_decoder.hpp"
#include "libnebula/codecs/sound_decoder.hpp"
#include "nebula/diagnostic.hpp"

namespace {

template <typename Value>
void print(double number, const std::vector<Value>& values) {
    std::cout << number << '\n'
              << std::string_view(reinterpret_cast<const char*>(values.data()),
                                  values.size() * sizeof(Value));
}

}  // namespace

int main() try {
    const std::string bytes(std::istreambuf_iterator<char>(std::cin), {});
    if (nebula::can_decode_image(bytes)) {
        const nebula::Image image = nebula::decode_image(bytes, {});
        print(image.width, image.pixels);
    } else {
        const nebula::Sound sound = nebula::decode_sound(bytes, {});
        print(sound.rate, sound.samples);
    }
} catch (const nebula::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
