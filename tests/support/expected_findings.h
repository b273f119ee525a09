#pragma once

#include "tests/support/suite.h"

#include <QRegularExpression>

namespace warplight::test {

// A text in which each {MARKER} has become the place of that marker in the source, such as "main.cu:12".
inline QString withPlaces(QString text, const QString& source) {
    static const QRegularExpression marker(R"(\{([A-Z ]+)\})");
    for (QRegularExpressionMatch match = marker.match(text); match.hasMatch(); match = marker.match(text))
        text.replace(match.captured(), source + ':' + QString::number(lineOf(source, match.captured(1))));
    return text;
}

inline QString messagesOf(const QList<Finding>& findings) {
    QStringList messages;
    for (const Finding& finding : findings)
        messages << finding.kind + ": " + finding.message;
    return messages.join('\n');
}

// There is one finding, of this kind, and its message fits the pattern. In that, * stands for any text.
inline void expectOneFinding(const QList<Finding>& findings, const QString& kind, const QString& pattern,
                             const QString& source) {
    QStringList parts = withPlaces(pattern, source).split('*');
    for (QString& part : parts)
        part = QRegularExpression::escape(part);
    const bool fits = findings.size() == 1 && findings[0].kind == kind &&
                      findings[0].message.contains(QRegularExpression(parts.join(".*")));
    QVERIFY2(fits, qPrintable(messagesOf(findings) + "\nExpected: " + withPlaces(pattern, source)));
}

// The columns are the mode, which is also the row's name, the kind and the pattern.
inline void addExpectedFindings(const QList<std::array<const char*, 3>>& rows) {
    QTest::addColumn<QString>("kind");
    QTest::addColumn<QString>("pattern");
    for (const auto& [mode, kind, pattern] : rows)
        QTest::newRow(mode) << kind << pattern;
}

} // namespace warplight::test
