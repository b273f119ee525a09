#include "engine/remote/channel.h"
#include "engine/remote/wire.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRandomGenerator>
#include <QSignalSpy>

namespace warplight::test {
namespace {

struct Earlier {
    int number = 0;
    QString text;
};
struct Later {
    int number = 0;
    QString text;
    QList<double> added{1};
};

template <typename T>
QByteArray bytesOf(const T& value) {
    QByteArray bytes;
    return wire::write(bytes, value), bytes;
}

template <typename T>
T decoded(const QByteArray& bytes) {
    T value{};
    return wire::Reader(bytes).read(value), value;
}

template <typename T>
QJsonValue shapeOf(const T& value) {
    QJsonArray parts;
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>)
        return std::is_floating_point_v<T> ? "f" : std::is_same_v<T, bool> ? "b" : std::is_enum_v<T> ? "e" : "n";
    else if constexpr (std::is_same_v<T, QString> || std::is_same_v<T, QByteArray>)
        return "s";
    else if constexpr (wire::isA<T, QList> || wire::isA<T, std::optional>)
        parts << (wire::isA<T, QList> ? "*" : "?") << shapeOf(typename T::value_type{});
    else if constexpr (wire::isA<T, std::variant>)
        [&]<typename... Each>(const std::variant<Each...>&) { ((parts << "|") << ... << shapeOf(Each{})); }(value);
    else
        wire::forEachField(value, [&](const auto& field) { parts << shapeOf(field); });
    return parts;
}

bool extendsShape(const QJsonValue& now, const QJsonValue& released) {
    for (qsizetype i = 0; i < released.toArray().size(); ++i)
        if (!extendsShape(now[i], released[i]))
            return false;
    return released.isArray() ? now.isArray() : now == released;
}

template <typename T>
void fillAtRandom(T& value, QRandomGenerator& random) {
    if constexpr (std::is_enum_v<T>) {
        value = T(random.bounded(int(wire::lastOf(value)) + 1));
    } else if constexpr (std::is_arithmetic_v<T>) {
        value = T(qint64(random.generate64()) >> random.bounded(64));
    } else if constexpr (std::is_same_v<T, QString> || std::is_same_v<T, QByteArray>) {
        value = QByteArray("\xEF\xBB\xBF\0ü\n", 7).repeated(random.bounded(3));
    } else if constexpr (wire::isA<T, QList>) {
        value.resize(random.bounded(3));
        for (auto& item : value)
            fillAtRandom(item, random);
    } else if constexpr (wire::isA<T, std::optional>) {
        if (random.bounded(3) != 0)
            fillAtRandom(value.emplace(typename T::value_type{}), random);
    } else if constexpr (wire::isA<T, std::variant>) {
        value = decoded<T>(bytesOf(random.bounded(int(std::variant_size_v<T>))) + '\0');
        std::visit([&](auto& alternative) { fillAtRandom(alternative, random); }, value);
    } else {
        wire::forEachField(value, [&](auto& field) { fillAtRandom(field, random); });
    }
}

} // namespace

class WireTest : public QObject {
    Q_OBJECT

private slots:
    void onlyAddsToTheReleasedProtocol() {
        const QJsonArray shape = shapeOf(protocol::Message{}).toArray();
        const QJsonArray released = QJsonDocument::fromJson(contentsOf(data("protocol-1.json"))).array();
        if (qEnvironmentVariableIsSet("WARPLIGHT_WRITE_PROTOCOL"))
            return writeFile(qEnvironmentVariable("WARPLIGHT_WRITE_PROTOCOL"),
                             QJsonDocument(shape).toJson(QJsonDocument::Compact) + '\n');
        QVERIFY(!released.isEmpty() && extendsShape(shape, released));
        QCOMPARE(bytesOf(protocol::Message(protocol::Order{command::Ask{300, ReadFileRequest{"ü"}}})).toHex(),
                 "00090a07ac020e0302c3bc");
    }

    void readsOtherReleases() {
        QCOMPARE(decoded<Earlier>(bytesOf(Later{-5, "x", {2, 3}})).text, "x");
        const auto later = decoded<Later>(bytesOf(Earlier{-5, "x"}));
        QVERIFY(later.number == -5 && later.added == QList<double>{1});
        const QByteArray bytes = bytesOf(std::variant<Earlier, Later>(Later{}));
        wire::Reader reader(bytes);
        std::variant<Earlier> known;
        reader.read(known);
        QVERIFY(reader.metUnknown());
    }

    void carriesAnyMessageAndSurvivesDamage() {
        QRandomGenerator random(11);
        for (int round = 0; round < 4000; ++round) {
            protocol::Message message = round % 2 ? protocol::Message(protocol::Order{}) : protocol::News{};
            round % 8 == 0 ? fillAtRandom(message, random)
                           : std::visit([&](auto& part) { fillAtRandom(part, random); }, message);
            QByteArray bytes = bytesOf(message);
            QCOMPARE(bytesOf(decoded<protocol::Message>(bytes)), bytes);
            bytes[random.bounded(int(bytes.size()))] = char(random.generate());
            const Result<protocol::Message> damaged = attempt([&] { return decoded<protocol::Message>(bytes); });
            QVERIFY(damaged || damaged.error().contains("malformed"));
        }
    }

    void refusesBadStreams_data() {
        QTest::addColumn<QByteArray>("bytes");
        const QByteArray greeting = "WARPLIGHT-PROTOCOL 1\n";
        QTest::newRow("more than 32 MiB") << greeting + QByteArray("\x01\0\0\x02\0", 5);
        QTest::newRow("malformed") << greeting + QByteArray("\x02\0\0\0\0\0\x7f", 7);
        QTest::newRow("version 2") << QByteArray("WARPLIGHT-PROTOCOL 2\n");
        QTest::newRow("terminal") << QByteArray("WARPLIGHT-PROTOCOL 1\r\n");
        QTest::newRow("64 KiB") << QByteArray(70000, 'x');
    }
    void refusesBadStreams() {
        QFETCH(QByteArray, bytes);
        Channel channel(false, [](const QByteArray&) {});
        const QSignalSpy broke(&channel, &Channel::broke);
        channel.feed(bytes);
        QCOMPARE(broke.size(), 1);
        QVERIFY(broke[0][0].toString().contains(QTest::currentDataTag()));
    }

    void letsUrgentMessagesPassBulk() {
        QByteArray there;
        QByteArray back;
        Channel client(false, [&](const QByteArray& bytes) { there += bytes; });
        Channel monitor(true, [&](const QByteArray& bytes) { back += bytes; });
        client.feed("Welcome!\nNo mail." + std::exchange(back, {}));
        QList<size_t> order;
        connect(&monitor, &Channel::received, this,
                [&](const protocol::Message& message) { order << message.index(); });
        client.sendBulk(protocol::FilePiece{1, 0, QByteArray(8 << 20, 'x')});
        client.send(protocol::Order{command::Pause{}});
        QVERIFY(there.size() < (1 << 20) + 1000);
        while (!there.isEmpty()) {
            for (const QByteArray sent = std::exchange(there, {}); const qsizetype half : {0, 1})
                monitor.feed(half ? sent.mid(3) : sent.left(3));
            client.feed(std::exchange(back, {}));
        }
        QCOMPARE(order, (QList<size_t>{0, protocol::Message(protocol::FilePiece{}).index()}));
    }
};

const bool wireAdded = addSuite<WireTest>("wire");

} // namespace warplight::test

#include "wire_test.moc"
