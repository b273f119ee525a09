#pragma once

#include <QString>

// What is made of the text of a watch, a condition or a hover before the debugger sees it.
namespace warplight {

// "values,10" and "flags,x", as Visual Studio writes them.
struct FormattedWatch {
    QString expression;
    QString count; // An expression for how many elements to show from a pointer on, or empty.
    int radix = 0; // 0 for the session's own.

    bool hasFormat() const { return !count.isEmpty() || radix != 0; }
    // Throws a Failure for any other comma outside brackets, since C's comma operator would drop what is before it.
    static FormattedWatch read(const QString& text);
};

// Throws a Failure if evaluating it could run a command or a script. Such text may come from a cloned project.
void requireHarmless(const QString& text);

} // namespace warplight
