#include "engine/remote/channel.h"
#include "engine/remote/wire.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QSignalSpy>

namespace warplight::test {
namespace {

template <typename T>
QByteArray bytesOf(const T& value) {
    QByteArray bytes;
    wire::write(bytes, value);
    return bytes;
}

template <typename T>
T decoded(const QByteArray& bytes) {
    return wire::Reader(bytes).whole<T>();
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
        const auto blanks = []<typename... Each>(const std::variant<Each...>&) { return QList<T>{Each{}...}; }(value);
        value = blanks[random.bounded(blanks.size())];
        std::visit([&](auto& alternative) { fillAtRandom(alternative, random); }, value);
    } else {
        wire::forEachField(value, [&](auto& field) { fillAtRandom(field, random); });
    }
}

} // namespace

class WireTest : public QObject {
    Q_OBJECT

private slots:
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

    void refusesWhatItHasNotWritten() {
        const QByteArray bytes = bytesOf(command::ControlProcess{{7}, ProcessAction::Kill});
        QCOMPARE(decoded<command::ControlProcess>(bytes).action, ProcessAction::Kill);
        for (const QByteArray& bad :
             {bytes.chopped(1), QByteArray(bytes + '\0'), QByteArray(bytes.chopped(1) + '\x63')})
            QVERIFY_THROWS_EXCEPTION(Failure, decoded<command::ControlProcess>(bad));
    }

    void refusesBadStreams_data() {
        QTest::addColumn<QByteArray>("bytes");
        const QByteArray greeting = QByteArray("WARPLIGHT-PROTOCOL ") + protocol::buildId + '\n';
        QTest::newRow("more than 32 MiB") << greeting + QByteArray("\x01\0\0\x02\0", 5);
        QTest::newRow("malformed") << greeting + QByteArray("\x02\0\0\0\0\0\x7f", 7);
        QTest::newRow("build 1,") << QByteArray("WARPLIGHT-PROTOCOL 1\n");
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
