#pragma once

#include <QString>
#include <exception>
#include <optional>

namespace warplight {

struct Error {
    QString message;
};

// Thrown inside the engine when one piece of work cannot be done. It leaves the engine as a Result or an event.
struct Failure : std::exception {
    explicit Failure(QString text) : message(std::move(text)) {}
    QString message;
};

// The run cannot go on.
struct Fatal : std::exception {
    explicit Fatal(QString text, bool isBadInput = false) : message(std::move(text)), badInput(isBadInput) {}
    QString message;
    bool badInput;
};

// A value, or a sentence for the user that says why there is none.
template <typename T>
class Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error.message)) {}

    explicit operator bool() const { return value_.has_value(); }
    const T& operator*() const { return value_.value(); }
    const T* operator->() const { return &value_.value(); }
    const QString& error() const { return error_; }
    const T& orThrow() const {
        if (!value_)
            throw Failure(error_);
        return *value_;
    }
    T valueOr(T otherwise) const { return value_.value_or(std::move(otherwise)); }

private:
    std::optional<T> value_;
    QString error_;
};

// The answer to work that has no result.
struct Done {};

template <typename Work>
auto attempt(Work work) {
    constexpr bool hasResult = !std::is_void_v<decltype(work())>;
    using Outcome = Result<std::conditional_t<hasResult, decltype(work()), Done>>;
    try {
        if constexpr (hasResult) {
            return Outcome(work());
        } else {
            work();
            return Outcome(Done{});
        }
    } catch (const Failure& failure) {
        return Outcome(Error{failure.message});
    }
}

} // namespace warplight
