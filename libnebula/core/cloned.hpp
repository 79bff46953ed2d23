#pragma once

#include <concepts>
#include <memory>
#include <utility>

#include "libnebula/core/class_id.hpp"

namespace nebula {

// Owns an object of any class derived from Base, and copies that object when it is copied. It is the part of
// C++26's std::polymorphic that we need.
template <typename Base>
class Cloned {
public:
    template <std::derived_from<Base> Derived>
    Cloned(Derived object)
        : object_(std::make_unique<Derived>(std::move(object))),
          copy_(copy_as<Derived>),
          class_(class_id<Derived>()) {}

    Cloned(const Cloned& other)
        : object_(other.copy_(*other.object_)), copy_(other.copy_), class_(other.class_) {}
    Cloned(Cloned&& other) noexcept = default;
    Cloned& operator=(Cloned other) noexcept {
        object_ = std::move(other.object_);
        copy_ = other.copy_;
        class_ = other.class_;
        return *this;
    }

    // Whether the object is of this very class.
    template <typename Derived>
    bool holds() const {
        return class_ == class_id<Derived>();
    }

    Base& operator*() { return *object_; }
    const Base& operator*() const { return *object_; }
    Base* operator->() { return object_.get(); }
    const Base* operator->() const { return object_.get(); }

private:
    template <typename Derived>
    static std::unique_ptr<Base> copy_as(const Base& object) {
        return std::make_unique<Derived>(static_cast<const Derived&>(object));
    }

    std::unique_ptr<Base> object_;
    std::unique_ptr<Base> (*copy_)(const Base&);
    ClassId class_;
};

}  // namespace nebula
