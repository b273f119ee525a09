#include "tests/ui/window_driver.h"
#include "widgets/source/edit_dialog.h"

#include <QDir>
#include <QPushButton>

namespace warplight::test {

class EditingTest : public QObject {
    Q_OBJECT

    // A file that is open in the dialog, at its second line.
    struct Edit {
        explicit Edit(const QByteArray& contents) {
            writeFile(path, contents);
            emit user.workspace().sourceWanted(path, 2);
            settle(user.session());
            user.press(Qt::Key_F4);
            dialog = user.window().findChild<EditDialog*>();
            require(dialog, "No dialog has opened.");
        }

        void type(const QString& text) const { QTest::keyClicks(dialog->findChild<QPlainTextEdit*>(), text); }
        QString remark() const { return dialog->findChild<QLabel*>("remark")->text(); }

        void save() {
            user.clickOffer("Save");
            waitFor([this] { return !dialog || !dialog->isVisible() || remark() != "Saving…"; }, "the saving");
        }

        QTemporaryDir folder;
        QString path = folder.filePath("k.cu");
        WindowDriver user;
        QPointer<EditDialog> dialog;
    };

private slots:
    void changesOnlyWhatIsTyped_data() {
        QTest::addColumn<QByteArray>("contents");
        QTest::newRow("plain") << QByteArray("one\ntwo\n");
        QTest::newRow("Windows") << QByteArray("\xef\xbb\xbfone\r\ntwo\r\n");
        QTest::newRow("odd characters") << QByteArray("größe\xc2\xa0\t 断点\ntwo");
    }
    void changesOnlyWhatIsTyped() {
        QFETCH(QByteArray, contents);
        Edit edit(contents);
        edit.type("// ");
        edit.user.screenshot("edit", edit.dialog);
        edit.save();
        QCOMPARE(contentsOf(edit.path), contents.replace("two", "// two"));
        QTRY_VERIFY(edit.user.editor()->text().contains("// two"));
    }

    void refusesWhatItCouldNotKeep_data() {
        QTest::addColumn<QByteArray>("contents");
        QTest::newRow("Latin-1") << QByteArray("gr\xf6\xdf\ntwo\n");
        QTest::newRow("mixed endings") << QByteArray("one\r\ntwo\n");
        QTest::newRow("long line") << QByteArray(5000, 'x') + "\ntwo";
    }
    void refusesWhatItCouldNotKeep() {
        QFETCH(QByteArray, contents);
        const Edit edit(contents);
        QVERIFY(edit.remark().contains("Open in Editor"));
        QVERIFY(edit.dialog->findChild<QPlainTextEdit*>()->isReadOnly());
    }

    void keepsAnEditFromOutside() {
        Edit edit("one\ntwo\n");
        edit.type("mine ");
        writeFile(edit.path, "theirs\n");
        edit.save();
        QCOMPARE(contentsOf(edit.path), "theirs\n");
        QVERIFY(edit.remark().contains(".orig"));
        edit.save();
        QCOMPARE(contentsOf(edit.path), "one\nmine two\n");
        QCOMPARE(contentsOf(edit.path + ".orig"), "theirs\n");
    }

    void keepsTheEditUntilItIsSavedOrGivenUp() {
        Edit edit("one\ntwo\n");
        edit.type("mine ");
        QVERIFY(QDir(edit.folder.path()).removeRecursively());
        edit.save();
        QVERIFY(edit.remark().startsWith("Cannot write"));
        QTest::keyClick(edit.dialog.get(), Qt::Key_Escape);
        QVERIFY(edit.dialog->isVisible());
        QTest::keyClick(edit.dialog.get(), Qt::Key_Escape);
        QTRY_VERIFY(!edit.dialog);
    }
};

const bool editingAdded = addSuite<EditingTest>("editing");

} // namespace warplight::test

#include "editing_test.moc"
