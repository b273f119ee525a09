#include "engine/gdb/mi.h"

namespace warplight::mi {
namespace {

class RecordParser {
public:
    explicit RecordParser(QByteArrayView line) : rest_(line) {}

    std::optional<Record> record() {
        Record record;
        while (peek() >= '0' && peek() <= '9')
            record.token = record.token * 10 + quint64(take() - '0');
        const char sigil = take();
        record.kind = Kind(sigil);
        if (sigil == '~' || sigil == '@' || sigil == '&')
            return string(record.value.text) && rest_.isEmpty() ? std::optional(record) : std::nullopt;
        if (sigil != '^' && sigil != '*' && sigil != '+' && sigil != '=')
            return std::nullopt;
        record.name = word();
        while (accept(','))
            if (!item(record.value.children.emplace_back(), 0))
                return std::nullopt;
        if (record.name.isEmpty() || !rest_.isEmpty())
            return std::nullopt;
        return record;
    }

private:
    char peek() const { return rest_.isEmpty() ? '\0' : rest_.front(); }

    char take() {
        const char next = peek();
        rest_ = rest_.mid(1);
        return next;
    }

    bool accept(char wanted) { return peek() == wanted && take(); }

    QByteArray word() {
        QByteArray text;
        while (std::isalnum(uchar(peek())) || peek() == '-' || peek() == '_')
            text += take();
        return text;
    }

    // The name is optional everywhere, since gdb departs from its own grammar in both directions.
    bool item(Value& value, int depth) {
        value.name = word();
        if (!value.name.isEmpty() && !accept('='))
            return false;
        if (peek() == '"')
            return string(value.text);
        const char opener = take();
        if ((opener != '{' && opener != '[') || depth >= maxNesting)
            return false;
        const char closer = opener == '{' ? '}' : ']';
        if (accept(closer))
            return true;
        do {
            if (!item(value.children.emplace_back(), depth + 1))
                return false;
        } while (accept(','));
        return accept(closer);
    }

    bool string(QString& text) {
        if (!accept('"'))
            return false;
        QByteArray bytes;
        while (!rest_.isEmpty()) {
            const char next = take();
            if (next == '"') {
                text = QString::fromUtf8(bytes);
                return true;
            }
            bytes += next == '\\' ? escaped() : next;
        }
        return false;
    }

    char escaped() {
        int octal = 0;
        int digits = 0;
        for (; digits < 3 && peek() >= '0' && peek() <= '7'; ++digits)
            octal = octal * 8 + (take() - '0');
        if (digits > 0)
            return char(octal);
        const char letter = take();
        const qsizetype known = QByteArrayView("abtnvfre").indexOf(letter);
        return known < 0 ? letter : "\a\b\t\n\v\f\r\033"[known];
    }

    QByteArrayView rest_;
};

} // namespace

const Value& Value::operator[](QByteArrayView child) const {
    static const Value absent;
    for (const Value& value : children)
        if (value.name == child)
            return value;
    return absent;
}

std::optional<Record> parse(QByteArrayView line) {
    return RecordParser(line.trimmed()).record();
}

QString quote(const QString& text) {
    QString quoted = "\"";
    for (const QChar character : text) {
        if (character == '"' || character == '\\')
            quoted += '\\';
        if (character.unicode() < ' ')
            quoted += QString("\\%1").arg(int(character.unicode()), 3, 8, QChar('0'));
        else
            quoted += character;
    }
    return quoted + '"';
}

QString console(const QString& command) {
    return "-interpreter-exec console " + quote(command);
}

QString consoleWord(QString text) {
    return '"' + text.replace('\\', R"(\\)").replace('"', R"(\")") + '"';
}

} // namespace warplight::mi
