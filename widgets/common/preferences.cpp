#include "widgets/common/preferences.h"

#include <QSettings>

namespace warplight {

Preferences Preferences::stored() {
    const QSettings settings;
    const int size = settings.value("codeFontSize").toInt();
    return {theme::Scheme(std::clamp(settings.value("theme").toInt(), 0, int(theme::Scheme::Dark))),
            settings.value("codeFontFamily").toString(),
            size > 0 ? std::clamp(size, smallestFont, largestFont) : 0,
            settings.value("language").toString(),
            settings.value("editorCommand").toString(),
            settings.value("inlineValues", true).toBool()};
}

void Preferences::store() const {
    const bool hasNewScheme = scheme != stored().scheme;
    QSettings settings;
    settings.setValue("theme", int(scheme));
    settings.setValue("codeFontFamily", codeFamily);
    settings.setValue("codeFontSize", codeSize);
    settings.setValue("language", language);
    settings.setValue("editorCommand", editorCommand);
    settings.setValue("inlineValues", showsInlineValues);
    if (hasNewScheme)
        theme::apply(scheme);
    theme::setCodeFont(codeFamily, codeSize);
}

void Preferences::apply() const {
    theme::apply(scheme);
    theme::setCodeFont(codeFamily, codeSize);
}

} // namespace warplight
