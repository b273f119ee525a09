#include "engine/launch_file/contents.h"
#include "engine/machine/files.h"
#include "tests/support/sample_launch.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QTemporaryDir>
#include <csignal>
#include <sys/resource.h>

namespace warplight::test {

class LaunchFileTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString file() const { return folder_.filePath("sample.warplaunch"); }

    QString errorOf(const QByteArray& bytes) const {
        writeFile(file(), bytes);
        return attempt([this] { return LaunchFileReader(file()).description(); }).error();
    }

private slots:
    void readsWhatWasWritten() {
        const LaunchDescription written = writeSampleLaunch(file());
        LaunchFileReader reader(file());
        QCOMPARE(reader.description().toJson(), written.toJson());
        QCOMPARE(reader.description().regions[0].checksum, UINT64_MAX);
        QCOMPARE(reader.read(reader.description().image, 100), "no code");
        QVERIFY(attempt([&] { return reader.read(written.chunks[0], 1000); }).error().contains("larger than"));
        const LaunchContents contents = contentsOfLaunch(written, {});
        QCOMPARE(contents.arguments[0].buffer, 0);
        QCOMPARE(contents.arguments[1].value, "3");
        QCOMPARE(contents.buffers[0].name, "values");
        QCOMPARE(contents.buffers[0].allocation.element, Element::Float);
    }

    void namesWhatIsWrong() {
        writeSampleLaunch(file());
        const QByteArray whole = contentsOf(file());
        const auto changed = [&whole](qsizetype at) {
            QByteArray bytes = whole;
            bytes[at] = char(bytes[at] ^ 2);
            return bytes;
        };
        QVERIFY(errorOf({}).contains("is not a saved launch"));
        for (const qsizetype size : {qsizetype(16), qsizetype(30), whole.size() / 2, whole.size() - 1})
            QVERIFY(errorOf(whole.left(size)).contains("Its end is missing"));
        QVERIFY(errorOf(changed(16)).contains("version 3"));
        QVERIFY(errorOf(changed(whole.size() - 40)).contains("checksum"));
        QVERIFY(errorOf(changed(whole.size() - 9)).contains("trailer"));
    }

    void refusesADescriptionThatMakesNoSense_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QJsonValue>("value");
        QTest::newRow("a part beyond the end") << "image" << QJsonValue(QJsonObject{{"offset", 1}, {"size", 1e12}});
        QTest::newRow("too few chunks") << "chunks" << QJsonValue(QJsonArray());
        QTest::newRow("parameters beyond the arguments") << "arguments" << QJsonValue("00");
        QTest::newRow("no kernel") << "kernel" << QJsonValue(1);
    }
    void refusesADescriptionThatMakesNoSense() {
        QFETCH(QString, key);
        QFETCH(QJsonValue, value);
        QJsonObject json = writeSampleLaunch(file()).toJson();
        json[key] = value;
        QVERIFY(attempt([&] { return LaunchDescription::fromJson(json, QFileInfo(file()).size()); })
                    .error()
                    .contains("makes no sense"));
    }

    void unpacksOnlySourcesAndOnlyIntoItsFolder() {
        const QTemporaryDir cache;
        writeSampleLaunch(file(),
                          {"../../up.cu", "/a/../../b.py", "/a/Makefile", "/a/compile_commands.json", "/a/b\n.cu"});
        LaunchFileReader reader(file());
        const QList<SourceMapping> moved = unpackSources(reader, cache.filePath("in/here"));
        QCOMPARE(moved.size(), 2);
        QDirIterator files(cache.path(), QDir::Files, QDirIterator::Subdirectories);
        while (files.hasNext())
            QVERIFY(files.next().startsWith(cache.filePath("in/here/")));
        QCOMPARE(contentsOf(moved[0].to), sampleSource);
    }

    void leavesTheOldFileWhenTheDiskIsFull() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("old.warplaunch"), "old");
        rlimit limit{};
        getrlimit(RLIMIT_FSIZE, &limit);
        const rlimit small{100000, limit.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &small);
        const QString error = attempt([&] { return writeSampleLaunch(folder.filePath("old.warplaunch")); }).error();
        setrlimit(RLIMIT_FSIZE, &limit);
        std::signal(SIGXFSZ, handler);
        QVERIFY2(error.startsWith("Cannot write"), qPrintable(error));
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"old.warplaunch"});
        QCOMPARE(contentsOf(folder.filePath("old.warplaunch")), "old");
    }
};

const bool launchFileAdded = addSuite<LaunchFileTest>("launch-file");

} // namespace warplight::test

#include "launch_file_test.moc"
