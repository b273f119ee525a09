#pragma once

#include <QByteArray>
#include <QString>
#include <optional>
#include <vector>

namespace warplight::mi {

// A string, tuple or list. Looking up what is absent gives an empty value, so lookups can be chained.
struct Value {
    QByteArray name;
    QString text;
    std::vector<Value> children;

    const Value& operator[](QByteArrayView child) const;
    bool has(QByteArrayView child) const { return !(*this)[child].name.isEmpty(); }
    int toInt() const { return text.toInt(); }
    // The number that starts the text, as in "0x10 <main+4>".
    quint64 toAddress() const { return text.section(' ', 0, 0).toULongLong(nullptr, 0); }
    auto begin() const { return children.begin(); }
    auto end() const { return children.end(); }
};

enum class Kind { Result = '^', Exec = '*', Status = '+', Notify = '=', Console = '~', Target = '@', Log = '&' };

struct Record {
    Kind kind = Kind::Result;
    quint64 token = 0;
    QByteArray name; // "done", "stopped", …
    Value value;     // The results, or a stream's text.
};

constexpr int maxNesting = 64;

// Nothing for a line that is not MI, or is nested past the limit.
std::optional<Record> parse(QByteArrayView line);

// Any text as one MI argument.
QString quote(const QString& text);
// A console command as an MI command.
QString console(const QString& command);
// One argument of a console command. Unlike MI, the console has no octal escapes.
QString consoleWord(QString text);

} // namespace warplight::mi
