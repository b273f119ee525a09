#pragma once

#include "engine/api/log.h"

namespace warplight::dap {

// The text of an editor's logpoint, which has its expressions in braces: "row {i} has {sum}".
class LogMessage {
public:
    LogMessage() = default;
    explicit LogMessage(const QString& text);

    QStringList expressions() const;
    QString filledWith(const QList<LoggedValue>& values) const;

private:
    struct Part {
        QString text;
        bool isExpression = false;
    };

    QList<Part> parts_;
};

} // namespace warplight::dap
