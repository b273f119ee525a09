#include "engine/python/value_text.h"

#include <QLocale>

namespace warplight::python {
namespace {

using Kind = Objects::Kind;

constexpr qsizetype mostShownItems = 8;
constexpr qsizetype longestInnerText = 40;
constexpr int deepestShown = 2;

QString decimal(__int128 number) {
    QString digits;
    for (__int128 rest = number < 0 ? -number : number; rest > 0 || digits.isEmpty(); rest /= 10)
        digits.prepend(QChar('0' + int(rest % 10)));
    return number < 0 ? '-' + digits : digits;
}

QString realText(double number) {
    const double size = std::abs(number);
    const bool isPlain = number == 0 || (size >= 1e-4 && size < 1e16);
    const QString text = QString::number(number, isPlain ? 'f' : 'e', QLocale::FloatingPointShortest);
    return isPlain && !text.contains('.') ? text + ".0" : text;
}

// With an ellipsis after the quotes if it is longer than what is shown.
QString quoted(const QString& start, qint64 length, int depth, char16_t lastPrintable) {
    static const QHash<QChar, QString> escapes{
        {'\\', "\\\\"}, {'\'', "\\'"}, {'\n', "\\n"}, {'\t', "\\t"}, {'\r', "\\r"}};
    const QString shown = depth > 0 ? start.left(longestInnerText) : start;
    QString text;
    for (const QChar letter : shown) {
        const bool isPrintable = letter >= u' ' && letter != u'\x7f' && letter <= lastPrintable;
        text += escapes.value(letter, isPrintable ? letter : QString::asprintf("\\x%02x", letter.unicode()));
    }
    return '\'' + text + '\'' + (shown.toUcs4().size() < length ? "…" : "");
}

class Writer {
public:
    Writer(const Objects& objects, const SpecialText& special) : objects_(objects), special_(special) {}

    QString textOf(Object object, int depth) const {
        switch (objects_.kindOf(object)) {
        case Kind::None:
            return "None";
        case Kind::Bool:
            return objects_.integerOf(object) == 0 ? "False" : "True";
        case Kind::Int: {
            const std::optional<__int128> number = objects_.integerOf(object);
            return number ? decimal(*number) : '<' + Tr::tr("more than 120 bits") + '>';
        }
        case Kind::Float:
            return realText(objects_.floatOf(object));
        case Kind::Text:
            return quoted(objects_.textOf(object), objects_.lengthOf(object), depth, u'\xffff');
        case Kind::Bytes:
            return 'b' + quoted(QString::fromLatin1(objects_.bytesOf(object)), objects_.lengthOf(object), depth, u'~');
        case Kind::List:
            return '[' + itemsOf(object, depth) + ']';
        case Kind::Tuple:
            return '(' + itemsOf(object, depth) + (objects_.lengthOf(object) == 1 ? ",)" : ")");
        case Kind::Set:
            return objects_.lengthOf(object) == 0 ? "set()" : '{' + itemsOf(object, depth) + '}';
        case Kind::Dict:
            return '{' + entriesOf(object, depth) + '}';
        case Kind::Other:
            break;
        }
        const std::optional<QString> special = special_(object);
        if (!special)
            return instanceText(object, depth);
        return depth > 0 && special->contains(' ') ? '<' + *special + '>' : *special;
    }

private:
    static QString joined(QStringList parts, qint64 length) {
        if (parts.size() < length)
            parts << "…";
        return parts.join(", ");
    }

    QString itemsOf(Object object, int depth) const {
        QStringList parts;
        for (const Object item : objects_.itemsOf(object, 0, depth < deepestShown ? mostShownItems : 0))
            parts << textOf(item, depth + 1);
        return joined(parts, objects_.lengthOf(object));
    }

    QString entriesOf(Object dict, int depth) const {
        QStringList parts;
        for (const Entry& entry : objects_.entriesOf(dict, depth < deepestShown ? mostShownItems : 0))
            parts << textOf(entry.key, depth + 1) + ": " + textOf(entry.value, depth + 1);
        return joined(parts, objects_.lengthOf(dict));
    }

    QString instanceText(Object object, int depth) const {
        const QString type = objects_.typeNameOf(object);
        const bool showsAttributes = depth == 0 && type != "module" && !objects_.isClass(object);
        QList<Attribute> attributes = showsAttributes ? objects_.attributesOf(object) : QList<Attribute>();
        attributes.removeIf([](const Attribute& each) { return each.name.startsWith('_'); });
        QStringList parts;
        for (const Attribute& attribute : attributes.mid(0, mostShownItems))
            parts << attribute.name + '=' + textOf(attribute.value, deepestShown - 1);
        return parts.isEmpty() ? '<' + type + '>' : type + '(' + joined(parts, attributes.size()) + ')';
    }

    const Objects& objects_;
    const SpecialText& special_;
};

} // namespace

QString textOfValue(const Objects& objects, Object object, const SpecialText& special) {
    return Writer(objects, special).textOf(object, 0);
}

} // namespace warplight::python
