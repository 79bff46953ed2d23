#include "libnebula/core/sha256.hpp"

// The EVP interface loads providers and a configuration file, which takes longer than a small effect does.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

namespace nebula {

struct Sha256::State {
    SHA256_CTX context;
};

Sha256::Sha256() : state_(std::make_unique<State>()) {
    SHA256_Init(&state_->context);
}

Sha256::~Sha256() = default;

void Sha256::update(std::string_view bytes) {
    SHA256_Update(&state_->context, bytes.data(), bytes.size());
}

Hash Sha256::finish() {
    Hash hash;
    SHA256_Final(hash.data(), &state_->context);
    return hash;
}

}  // namespace nebula
