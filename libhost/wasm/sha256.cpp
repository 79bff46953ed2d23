// Node.js hashes with the processor's own instructions, which WebAssembly cannot reach.
#include "libnebula/core/sha256.hpp"

#include "libhost/wasm/host.hpp"

namespace nebula {

struct Sha256::State {
    int handle = host_hash_begin();
};

Sha256::Sha256() : state_(std::make_unique<State>()) {}

Sha256::~Sha256() {
    if (state_) finish();
}

void Sha256::update(std::string_view bytes) {
    host_hash_update(state_->handle, bytes.data(), bytes.size());
}

Hash Sha256::finish() {
    Hash hash;
    host_hash_end(state_->handle, hash.data());
    state_.reset();
    return hash;
}

}  // namespace nebula
