#include "adapter/log_message.h"

#include <QRegularExpression>

namespace warplight::dap {

LogMessage::LogMessage(const QString& text) {
    static const QRegularExpression expression(R"(\{\s*+([^{}]++)\})", QRegularExpression::UseUnicodePropertiesOption);
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : expression.globalMatch(text)) {
        parts_ << Part{text.sliced(done, match.capturedStart() - done)} << Part{match.captured(1).trimmed(), true};
        done = match.capturedEnd();
    }
    parts_ << Part{text.sliced(done)};
}

QStringList LogMessage::expressions() const {
    QStringList expressions;
    for (const Part& part : parts_)
        if (part.isExpression)
            expressions << part.text;
    expressions.removeDuplicates();
    return expressions;
}

QString LogMessage::filledWith(const QList<LoggedValue>& values) const {
    QString line;
    for (const Part& part : parts_) {
        const auto value = std::ranges::find(values, part.text, &LoggedValue::expression);
        line += part.isExpression && value != values.end() ? value->text() : part.text;
    }
    return line;
}

} // namespace warplight::dap
