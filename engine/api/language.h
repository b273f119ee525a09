#pragma once

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

namespace warplight {

// Warplight's own texts and Qt's, for as long as the application lives.
inline void installTranslations(const QLocale& locale = {}) {
    for (const auto& [name, folder] : {std::pair<QString, QString>("warplight", ":/translations"),
                                       {"qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath)}}) {
        auto* translator = new QTranslator(QCoreApplication::instance());
        // Half a window in one language would be worse than all of it in English.
        if (!translator->load(locale, name, "_", folder) || translator->language().startsWith("en"))
            return;
        QCoreApplication::installTranslator(translator);
    }
}

} // namespace warplight
