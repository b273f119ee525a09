#pragma once

#include "widgets/common/theme.h"

namespace warplight {

// The user's choices in the Settings dialog. They hold for every project.
struct Preferences {
    static constexpr int smallestFont = 6;
    static constexpr int largestFont = 48;

    theme::Scheme scheme = theme::Scheme::System;
    QString codeFamily; // Empty for the usual one.
    int codeSize = 0;   // In points. 0 for that of the desktop.
    QString language;   // Such as "de". Empty for that of the desktop.
    QString editorCommand;
    bool showsInlineValues = true;

    static Preferences stored();
    // Also applies them, all but the language.
    void store() const;
    void apply() const;
};

} // namespace warplight
