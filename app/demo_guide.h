#pragma once

#include "widgets/common/banner.h"
#include "widgets/common/workspace.h"

namespace warplight {

// Leads through a demo: it says what to look at next, and has a button that does it.
class DemoGuide : public Banner {
    Q_OBJECT
public:
    explicit DemoGuide(Workspace& workspace);

    // For a demo that has just been started.
    void begin(const QString& demo);
    void end();

private:
    void follow();
    void showStep(const QString& text, const QString& button, const std::function<void()>& act);
    void showFault(const QString& text, int line);
    void leadThroughMatmul();
    void leadThroughReduction();
    void leadThroughHang();
    void leadThroughNan();
    void leadThroughPipeline();

    Workspace& workspace_;
    Session& session_;
    QString demo_;
    bool hasStopped_ = false;
};

} // namespace warplight
