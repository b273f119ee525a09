#pragma once

#include <QString>
#include <exception>
#include <optional>

namespace warplight {

struct Error {
    QString message;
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

private:
    std::optional<T> value_;
    QString error_;
};

// Thrown inside the engine when one piece of work cannot be done. It leaves the engine as a Result or an event.
struct Failure : std::exception {
    explicit Failure(QString text) : message(std::move(text)) {}
    QString message;
};

template <typename Work>
auto attempt(Work work) -> Result<decltype(work())> {
    try {
        return work();
    } catch (const Failure& failure) {
        return Error{failure.message};
    }
}

} // namespace warplight
