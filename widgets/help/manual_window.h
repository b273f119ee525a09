#pragma once

#include <QDialog>

class QTextBrowser;

namespace warplight {

// The pages of docs/, which are built into the program. It can stay open beside the main window.
class ManualWindow : public QDialog {
    Q_OBJECT
public:
    // Opens the parent's one such window at a page, such as "keys.md".
    static void showPage(QWidget* parent, const QString& page);

private:
    explicit ManualWindow(QWidget* parent);

    QTextBrowser* browser_;
};

} // namespace warplight
