<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>warplight::AllocationsPane</name>
    <message>
        <source>No GPU memory has been allocated.</source>
        <translation>尚未分配 GPU 内存。</translation>
    </message>
    <message>
        <source>pitch %1</source>
        <translation>行距 %1</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>Address (%1 of %2)</source>
        <translation>地址（%1 / %2）</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>字节</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>种类</translation>
    </message>
    <message>
        <source>Allocated</source>
        <translation>分配于</translation>
    </message>
    <message>
        <source>Freed</source>
        <translation>释放于</translation>
    </message>
    <message>
        <source>Allocations</source>
        <translation>内存分配</translation>
    </message>
    <message>
        <source>One row for each line that has live buffers, and not one for each buffer</source>
        <translation>每个仍有缓冲区的源码行占一行，而不是每个缓冲区占一行</translation>
    </message>
    <message>
        <source>%1 live after launch %L2</source>
        <translation>第 %L2 次启动后仍占用 %1</translation>
    </message>
    <message>
        <source>All GPU memory has been freed.</source>
        <translation>所有 GPU 内存均已释放。</translation>
    </message>
    <message>
        <source>Since launch %L1</source>
        <translation>自第 %L1 次启动以来</translation>
    </message>
    <message>
        <source>Only a run with checks follows the uses of buffers.</source>
        <translation>只有带检查的运行才会跟踪缓冲区的使用。</translation>
    </message>
    <message>
        <source>never</source>
        <translation>从未</translation>
    </message>
    <message>
        <source>not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>before any launch</source>
        <translation>首次启动之前</translation>
    </message>
    <message>
        <source>launch %L1</source>
        <translation>第 %L1 次启动</translation>
    </message>
    <message>
        <source>Place</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Buffers</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Growth</source>
        <translation>增长</translation>
    </message>
    <message>
        <source>Last use</source>
        <translation>最后使用</translation>
    </message>
    <message>
        <source>Group by place</source>
        <translation>按位置分组</translation>
    </message>
    <message>
        <source>Runs the program again, to find the last write to an element of this buffer</source>
        <translation>重新运行程序，查找对此缓冲区某个元素的最后一次写入</translation>
    </message>
    <message>
        <source>Choose a buffer first.</source>
        <translation>请先选择一个缓冲区。</translation>
    </message>
    <message>
        <source>Who Wrote…</source>
        <translation>谁写入了…</translation>
    </message>
</context>
<context>
    <name>warplight::AttachDialog</name>
    <message>
        <source>Attach to a Process</source>
        <translation>附加到进程</translation>
    </message>
    <message>
        <source>Attach to a Process on %1</source>
        <translation>附加到 %1 上的进程</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Processes</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Attach</source>
        <translation>附加</translation>
    </message>
    <message>
        <source>Refresh</source>
        <translation>刷新</translation>
    </message>
    <message>
        <source>Or wait for a new process named…</source>
        <translation>或等待具有此名称的新进程…</translation>
    </message>
    <message>
        <source>Wait and Attach</source>
        <translation>等待并附加</translation>
    </message>
    <message>
        <source>GPU %1</source>
        <translation>GPU %1</translation>
    </message>
    <message>
        <source>standby</source>
        <translation>待命</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>PID</source>
        <translation>PID</translation>
    </message>
    <message>
        <source>User</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>CUDA</source>
        <translation>CUDA</translation>
    </message>
    <message>
        <source>GPU memory</source>
        <translation>GPU 内存</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>启动时间</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Attaching</source>
        <translation>附加</translation>
    </message>
    <message>
        <source>Choose a process first.</source>
        <translation>请先选择一个进程。</translation>
    </message>
</context>
<context>
    <name>warplight::Backend</name>
    <message>
        <source>This stops in the kernel&apos;s first launch. Launches are counted only with the agent, and not in graphs.</source>
        <translation>将在该核函数的第一次启动中停止。只有使用代理时才会对启动计数，图中的启动不计。</translation>
    </message>
    <message>
        <source>The program could not be started: %1</source>
        <translation>无法启动程序：%1</translation>
    </message>
    <message>
        <source>The console takes commands of one line. Put longer ones in a file, and “source” it.</source>
        <translation>控制台只接受单行命令。请将较长的命令写入文件，再用“source”执行。</translation>
    </message>
    <message>
        <source>Ended from the console</source>
        <translation>已从控制台结束</translation>
    </message>
    <message>
        <source>Launched from</source>
        <translation>启动自</translation>
    </message>
    <message>
        <source>Probably launched from</source>
        <translation>可能启动自</translation>
    </message>
    <message>
        <source>No kernel is running, so there is nothing on the GPU to dump.</source>
        <translation>没有正在运行的核函数，GPU 上没有可转储的内容。</translation>
    </message>
    <message>
        <source>Cannot write to %1: %2.</source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>The dump was not written: %1</source>
        <translation>转储未写入：%1</translation>
    </message>
    <message>
        <source>Starting the debugger</source>
        <translation>正在启动调试器</translation>
    </message>
    <message>
        <source>Checks need cuda-gdb and the agent. Install the one, and do not switch the other off.</source>
        <translation>检查需要 cuda-gdb 和代理。请安装前者，并且不要关闭后者。</translation>
    </message>
    <message>
        <source>Finding a writer needs cuda-gdb and the agent.</source>
        <translation>查找写入者需要 cuda-gdb 和代理。</translation>
    </message>
</context>
<context>
    <name>warplight::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>warplight::BreakpointDialog</name>
    <message>
        <source>Edit Breakpoint</source>
        <translation>编辑断点</translation>
    </message>
    <message>
        <source>New Breakpoint</source>
        <translation>新建断点</translation>
    </message>
    <message>
        <source>At a line or function</source>
        <translation>在某行或某函数处</translation>
    </message>
    <message>
        <source>&amp;Stop:</source>
        <translation>停止(&amp;S)：</translation>
    </message>
    <message>
        <source>&amp;Where:</source>
        <translation>位置(&amp;W)：</translation>
    </message>
    <message>
        <source>kernel.cu:31, a function, or a variable</source>
        <translation>kernel.cu:31、函数或变量</translation>
    </message>
    <message>
        <source>&amp;Condition:</source>
        <translation>条件(&amp;C)：</translation>
    </message>
    <message>
        <source>row == 1000 &amp;&amp; isnan(sum)</source>
        <translation>row == 1000 &amp;&amp; isnan(sum)</translation>
    </message>
    <message>
        <source>Only in &amp;block:</source>
        <translation>仅在线程块(&amp;B)：</translation>
    </message>
    <message>
        <source>x, y, z</source>
        <translation>x, y, z</translation>
    </message>
    <message>
        <source>Only in &amp;thread:</source>
        <translation>仅在线程(&amp;T)：</translation>
    </message>
    <message>
        <source>Every launch</source>
        <translation>每次启动</translation>
    </message>
    <message>
        <source>Only in &amp;launch:</source>
        <translation>仅在启动(&amp;L)：</translation>
    </message>
    <message>
        <source>From &amp;hit number:</source>
        <translation>起始命中次数(&amp;H)：</translation>
    </message>
    <message>
        <source>“%1” is not one to three numbers with commas between them.</source>
        <translation>“%1”不是以逗号分隔的一到三个数字。</translation>
    </message>
    <message>
        <source>Every process</source>
        <translation>每个进程</translation>
    </message>
    <message>
        <source>Only in &amp;rank:</source>
        <translation>仅在此 rank 中(&amp;R)：</translation>
    </message>
    <message>
        <source>Lo&amp;g instead of stopping:</source>
        <translation>记录而不停止(&amp;G)：</translation>
    </message>
    <message>
        <source>step; residual</source>
        <translation>step; residual</translation>
    </message>
    <message>
        <source>When a value is written</source>
        <translation>当某个值被写入时</translation>
    </message>
    <message>
        <source>When a value on the GPU is read</source>
        <translation>当 GPU 上的某个值被读取时</translation>
    </message>
</context>
<context>
    <name>warplight::BreakpointTable</name>
    <message>
        <source>Pending: its code has not been loaded yet.</source>
        <translation>挂起：其代码尚未加载。</translation>
    </message>
    <message>
        <source>The condition names something that is not in scope there.</source>
        <translation>条件引用了不在该处作用域内的名称。</translation>
    </message>
    <message>
        <source>Only GPU memory can be watched for reads.</source>
        <translation>只有 GPU 内存可以监视读取。</translation>
    </message>
    <message>
        <source>Python has not run this line, and a kernel cannot have this condition. %1</source>
        <translation>Python 尚未运行此行，而内核不能使用此条件。%1</translation>
    </message>
</context>
<context>
    <name>warplight::BreakpointsPane</name>
    <message>
        <source>Breakpoints</source>
        <translation>断点</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Hits</source>
        <translation>命中</translation>
    </message>
    <message>
        <source>Condition</source>
        <translation>条件</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>&amp;New…</source>
        <translation>新建(&amp;N)…</translation>
    </message>
    <message>
        <source>&amp;Edit…</source>
        <translation>编辑(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;Delete</source>
        <translation>删除(&amp;D)</translation>
    </message>
    <message>
        <source>block %1</source>
        <translation>线程块 %1</translation>
    </message>
    <message>
        <source>thread %1</source>
        <translation>线程 %1</translation>
    </message>
    <message>
        <source>launch %1</source>
        <translation>第 %1 次启动</translation>
    </message>
    <message>
        <source>from hit %1</source>
        <translation>从第 %1 次命中起</translation>
    </message>
    <message>
        <source>%1 changes</source>
        <translation>%1 改变</translation>
    </message>
    <message>
        <source>Click beside a line, or press F9, to set a breakpoint.</source>
        <translation>点击行号旁或按 F9 设置断点。</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>rank %1</translation>
    </message>
    <message>
        <source>In the Console, it is number %1.</source>
        <translation>在控制台中，它的编号是 %1。</translation>
    </message>
    <message>
        <source>logs %1</source>
        <translation>记录 %1</translation>
    </message>
    <message>
        <source>%1 is read</source>
        <translation>%1 被读取</translation>
    </message>
    <message>
        <source>%1 is written</source>
        <translation>%1 被写入</translation>
    </message>
</context>
<context>
    <name>warplight::BufferLoader</name>
    <message>
        <source>A shape or its strides are one or two numbers. For a slice of a 3D buffer, add its offset to the pointer.</source>
        <translation>形状或步长为一到两个数字。要查看三维缓冲区的切片，请给指针加上其偏移量。</translation>
    </message>
    <message>
        <source>%1 is shown as bytes.</source>
        <translation>%1 按字节显示。</translation>
    </message>
    <message>
        <source>Its length is unknown: give a shape.</source>
        <translation>长度未知：请给出形状。</translation>
    </message>
    <message>
        <source>Sizes and strides must be from 1 to 2^40, and a row at most %1 elements.</source>
        <translation>大小和步长必须在 1 到 2^40 之间，且每行最多 %1 个元素。</translation>
    </message>
    <message>
        <source>With these strides, one row spans more than a page of %1 MiB, or the buffer more than any memory.</source>
        <translation>按这些步长，一行超过了 %1 MiB 的一页，或缓冲区超过了任何内存。</translation>
    </message>
    <message>
        <source>Readable memory ends after %1 bytes.</source>
        <translation>可读内存在 %1 字节后结束。</translation>
    </message>
    <message>
        <source>Shown to the end of its allocation.</source>
        <translation>显示到其所在分配的末尾。</translation>
    </message>
    <message>
        <source>This tensor is not contiguous, so its elements cannot be split or joined.</source>
        <translation>此张量在内存中不连续，因此无法拆分或合并其元素。</translation>
    </message>
    <message>
        <source>Shown in the reference&apos;s shape.</source>
        <translation>按参照的形状显示。</translation>
    </message>
    <message>
        <source>The reference has %1 elements, and the buffer %2. Give both the same shape.</source>
        <translation>参照有 %1 个元素，缓冲区有 %2 个。请为两者指定相同的形状。</translation>
    </message>
</context>
<context>
    <name>warplight::BufferPane</name>
    <message>
        <source>Cancelled. Press Enter in a field to read it again.</source>
        <translation>已取消。在输入框中按回车可重新读取。</translation>
    </message>
    <message>
        <source>Pointer or array</source>
        <translation>指针或数组</translation>
    </message>
    <message>
        <source>In global, shared, local, constant or host memory</source>
        <translation>位于全局、共享、局部、常量或主机内存</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>A length such as “n”, or rows and columns such as “height, width”</source>
        <translation>长度（如“n”），或行数和列数（如“height, width”）</translation>
    </message>
    <message>
        <source>Strides</source>
        <translation>步长</translation>
    </message>
    <message>
        <source>In elements: from row to row, and optionally from column to column</source>
        <translation>以元素计：行与行之间，以及可选的列与列之间</translation>
    </message>
    <message>
        <source>As declared</source>
        <translation>按声明</translation>
    </message>
    <message>
        <source>Element type</source>
        <translation>元素类型</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>热图</translation>
    </message>
    <message>
        <source>Plot</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Hex</source>
        <translation>十六进制</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Buffer</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>Page </source>
        <translation>页 </translation>
    </message>
    <message>
        <source>Export This Page</source>
        <translation>导出本页</translation>
    </message>
    <message>
        <source>Export Buffer</source>
        <translation>导出缓冲区</translation>
    </message>
    <message>
        <source>What did this launch change? Marks what differs from before the last launch with a breakpoint, and not from the last stop.</source>
        <translation>这次启动改变了什么？标出与上一次带断点的启动之前的差异，而不是与上次停止时的差异。</translation>
    </message>
    <message>
        <source>Type a pointer or an array, or right-click one and choose View as Buffer.</source>
        <translation>输入指针或数组，或右键点击它并选择“作为缓冲区查看”。</translation>
    </message>
    <message>
        <source>host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>global</source>
        <translation>全局</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>shared</source>
        <translation>共享</translation>
    </message>
    <message>
        <source>local</source>
        <translation>局部</translation>
    </message>
    <message>
        <source>constant</source>
        <translation>常量</translation>
    </message>
    <message>
        <source>%1×%2 %3 in %4 memory</source>
        <translation>%1×%2 %3，位于%4内存</translation>
    </message>
    <message>
        <source>min %1, max %2, mean %3</source>
        <translation>最小 %1，最大 %2，平均 %3</translation>
    </message>
    <message>
        <source>%1 NaN</source>
        <translation>%1 个 NaN</translation>
    </message>
    <message>
        <source>%1 changed</source>
        <translation>%1 个已改变</translation>
    </message>
    <message>
        <source> of %1</source>
        <translation> / %1</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>First NaN</source>
        <translation>首个 NaN</translation>
    </message>
    <message>
        <source>Since launch</source>
        <translation>自启动以来</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Export to NumPy (.npy)…</source>
        <translation>导出为 NumPy (.npy)…</translation>
    </message>
    <message>
        <source>Export to CSV…</source>
        <translation>导出为 CSV…</translation>
    </message>
    <message>
        <source>Compare with a File…</source>
        <translation>与文件比较…</translation>
    </message>
    <message>
        <source>element %1 of %2</source>
        <translation>%2 的元素 %1</translation>
    </message>
    <message>
        <source>Who Wr&amp;ote This?</source>
        <translation>是谁写入的？(&amp;O)</translation>
    </message>
    <message>
        <source>Break When It Is Wr&amp;itten</source>
        <translation>写入时中断(&amp;I)</translation>
    </message>
    <message>
        <source>Break When It Is &amp;Read</source>
        <translation>读取时中断(&amp;R)</translation>
    </message>
    <message>
        <source>Compare with Another Buffer…</source>
        <translation>与另一缓冲区比较…</translation>
    </message>
</context>
<context>
    <name>warplight::BuildPane</name>
    <message>
        <source>Build output</source>
        <translation>构建输出</translation>
    </message>
    <message>
        <source>File → Open a CMake Build sets up a build before each launch.</source>
        <translation>“文件 → 打开 CMake 构建”可设置在每次启动前构建。</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>Cannot run %1: %2.</source>
        <translation>无法运行 %1：%2。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>warplight::CauseSearch</name>
    <message>
        <source>A second run has ended before it came to that launch (%1).</source>
        <translation>第二次运行在到达该启动之前就已结束（%1）。</translation>
    </message>
    <message>
        <source>If two runs do not fit on this machine, stop this one and search again.</source>
        <translation>如果本机容不下两次运行，请停止本次运行后重新搜索。</translation>
    </message>
    <message>
        <source>This is for a kernel&apos;s fault, failed assertion or finding, in a program that has the agent.</source>
        <translation>此功能用于带有代理的程序中内核的故障、断言失败或发现。</translation>
    </message>
</context>
<context>
    <name>warplight::ChangesPane</name>
    <message>
        <source>Buffers</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>The edit has changed the results of %1.</source>
        <translation>此修改改变了 %1 的结果。</translation>
    </message>
    <message>
        <source>The edit has changed no result of %1.</source>
        <translation>此修改没有改变 %1 的任何结果。</translation>
    </message>
    <message>
        <source>Optimised, %1 gives other results than with -G.</source>
        <translation>优化后，%1 的结果与使用 -G 时不同。</translation>
    </message>
    <message>
        <source>Optimised, %1 gives the same results as with -G, but for rounding.</source>
        <translation>优化后，除舍入外，%1 的结果与使用 -G 时相同。</translation>
    </message>
    <message>
        <source>Double-click a cell to stop where it is written.</source>
        <translation>双击单元格可停在写入它的位置。</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>Buffer</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>Differ</source>
        <translation>不同</translation>
    </message>
    <message>
        <source>Largest</source>
        <translation>最大差值</translation>
    </message>
    <message>
        <source>Relative</source>
        <translation>相对差值</translation>
    </message>
    <message>
        <source>NaNs</source>
        <translation>NaN 数</translation>
    </message>
    <message>
        <source>Rounding</source>
        <translation>舍入</translation>
    </message>
    <message>
        <source>The program has left that launch.</source>
        <translation>程序已离开那次启动。</translation>
    </message>
    <message>
        <source>element %1 of %2</source>
        <translation>%2 的元素 %1</translation>
    </message>
    <message>
        <source>Rebuild and Replay, Compare with the Other Build, and Compare Runs show here what differs in a launch&apos;s results.</source>
        <translation>“重新构建并重放”、“与另一构建比较”和“比较运行”会在这里显示一次启动的结果有何不同。</translation>
    </message>
    <message>
        <source>Index</source>
        <translation>索引</translation>
    </message>
    <message>
        <source>First run</source>
        <translation>第一次运行</translation>
    </message>
    <message>
        <source>Second run</source>
        <translation>第二次运行</translation>
    </message>
    <message>
        <source>Elements that differ</source>
        <translation>有差异的元素</translation>
    </message>
</context>
<context>
    <name>warplight::Channel</name>
    <message>
        <source>Nothing has come from the other side for %1 seconds.</source>
        <translation>对方已有 %1 秒没有任何消息。</translation>
    </message>
    <message>
        <source>More than %1 KiB came before the monitor&apos;s greeting.</source>
        <translation>监视器的问候之前出现了超过 %1 KiB 的内容。</translation>
    </message>
    <message>
        <source>The command gives the monitor a terminal, which garbles its data. Leave out -t or --pty.</source>
        <translation>该命令为监视器分配了终端，会破坏其数据。请去掉 -t 或 --pty。</translation>
    </message>
    <message>
        <source>The other side sent a message of more than %1 MiB.</source>
        <translation>对方发送了超过 %1 MiB 的消息。</translation>
    </message>
    <message>
        <source>The other side sent a malformed message.</source>
        <translation>对方发送了格式错误的消息。</translation>
    </message>
    <message>
        <source>The other side is of build %1, and this side of build %2.</source>
        <translation>对方的构建版本是 %1，本方是 %2。</translation>
    </message>
</context>
<context>
    <name>warplight::ChecksDialog</name>
    <message>
        <source>Checks</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>All. Or some, such as softmax*; layerNorm</source>
        <translation>全部。或指定一些，例如 softmax*; layerNorm</translation>
    </message>
    <message>
        <source>&amp;Kernels:</source>
        <translation>核函数(&amp;K)：</translation>
    </message>
    <message>
        <source>FILE:LINE, one on each line</source>
        <translation>文件:行号，每行一个</translation>
    </message>
    <message>
        <source>&amp;Ignored lines:</source>
        <translation>忽略的行(&amp;I)：</translation>
    </message>
</context>
<context>
    <name>warplight::Commands</name>
    <message>
        <source>Nothing is being debugged.</source>
        <translation>当前没有调试任何程序。</translation>
    </message>
    <message>
        <source>No process is attached. Stop ends a program that Warplight launched.</source>
        <translation>没有附加任何进程。“停止”可结束由 Warplight 启动的程序。</translation>
    </message>
    <message>
        <source>No process has been attached yet.</source>
        <translation>尚未附加过任何进程。</translation>
    </message>
    <message>
        <source>A core dump cannot run.</source>
        <translation>核心转储无法运行。</translation>
    </message>
    <message>
        <source>The program is running. Pause it first.</source>
        <translation>程序正在运行。请先暂停。</translation>
    </message>
    <message>
        <source>The program is not running.</source>
        <translation>程序没有在运行。</translation>
    </message>
    <message>
        <source>The focus is on a host thread.</source>
        <translation>焦点在主机线程上。</translation>
    </message>
    <message>
        <source>No source file is open.</source>
        <translation>没有打开的源文件。</translation>
    </message>
    <message>
        <source>&amp;Start</source>
        <translation>开始(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Continue</source>
        <translation>继续(&amp;C)</translation>
    </message>
    <message>
        <source>De&amp;tach</source>
        <translation>分离(&amp;T)</translation>
    </message>
    <message>
        <source>S&amp;top</source>
        <translation>停止(&amp;T)</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>This run has no debugger. It can only be stopped.</source>
        <translation>本次运行没有调试器，只能将其停止。</translation>
    </message>
    <message>
        <source>This works only in host code.</source>
        <translation>此操作仅适用于主机代码。</translation>
    </message>
    <message>
        <source>No edited code is running.</source>
        <translation>没有正在运行的已修改代码。</translation>
    </message>
    <message>
        <source>This works only for files of this machine.</source>
        <translation>这只适用于本机的文件。</translation>
    </message>
</context>
<context>
    <name>warplight::CompareBar</name>
    <message>
        <source>Relative:</source>
        <translation>相对：</translation>
    </message>
    <message>
        <source>Absolute:</source>
        <translation>绝对：</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Ends the comparison</source>
        <translation>结束比较</translation>
    </message>
    <message>
        <source>Compare with a File</source>
        <translation>与文件比较</translation>
    </message>
    <message>
        <source>NumPy arrays (*.npy);;All files (*)</source>
        <translation>NumPy 数组 (*.npy);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Not compared with %1 yet.</source>
        <translation>尚未与 %1 比较。</translation>
    </message>
    <message>
        <source>Only this page is compared.</source>
        <translation>仅比较本页。</translation>
    </message>
    <message>
        <source>All %L1 elements agree with %2.</source>
        <translation>全部 %L1 个元素都与 %2 一致。</translation>
    </message>
    <message>
        <source>%L1 of %L2 elements disagree with %3.</source>
        <translation>%L2 个元素中有 %L1 个与 %3 不一致。</translation>
    </message>
    <message>
        <source>Unequal, but within the tolerance: %L1.</source>
        <translation>不相等但在容差之内：%L1。</translation>
    </message>
    <message>
        <source>The largest difference is %1.</source>
        <translation>最大差值为 %1。</translation>
    </message>
    <message>
        <source>The largest relative one is %1.</source>
        <translation>最大相对差值为 %1。</translation>
    </message>
    <message>
        <source>No element disagrees.</source>
        <translation>没有不一致的元素。</translation>
    </message>
    <message>
        <source>Go to the Worst</source>
        <translation>转到最大差异</translation>
    </message>
    <message>
        <source>Two values agree if they differ by no more than absolute + relative × the reference&apos;s value.</source>
        <translation>两个值之差不超过“绝对 + 相对 × 参照值”时，视为一致。</translation>
    </message>
    <message>
        <source>Compare with Another Buffer</source>
        <translation>与另一缓冲区比较</translation>
    </message>
    <message>
        <source>A tensor, an array or a pointer with the same shape:</source>
        <translation>形状相同的张量、数组或指针：</translation>
    </message>
    <message>
        <source>NaNs: %L1 here, and %L2 in the reference.</source>
        <translation>NaN：此处 %L1 个，参照中 %L2 个。</translation>
    </message>
</context>
<context>
    <name>warplight::Connection</name>
    <message>
        <source>Cannot start the debugger %1: %2.</source>
        <translation>无法启动调试器 %1：%2。</translation>
    </message>
    <message>
        <source>The debugger died (%1).</source>
        <translation>调试器已异常终止（%1）。</translation>
    </message>
    <message>
        <source>The debugger exited with status %1.</source>
        <translation>调试器已退出，状态为 %1。</translation>
    </message>
    <message>
        <source>%1 It said: %2</source>
        <translation>%1 它的输出：%2</translation>
    </message>
    <message>
        <source>The debugger sent a line of more than %1 MiB.</source>
        <translation>调试器发送了超过 %1 MiB 的一行。</translation>
    </message>
</context>
<context>
    <name>warplight::ConnectionDialog</name>
    <message>
        <source>Connection</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>ssh</source>
        <translation>ssh</translation>
    </message>
    <message>
        <source>A command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>A listening monitor</source>
        <translation>正在监听的监视器</translation>
    </message>
    <message>
        <source>Found by itself</source>
        <translation>自动查找</translation>
    </message>
    <message>
        <source>Switch it off where both machines see the same files.</source>
        <translation>若两台机器看到相同的文件，请关闭此项。</translation>
    </message>
    <message>
        <source>&amp;Name:</source>
        <translation>名称(&amp;N)：</translation>
    </message>
    <message>
        <source>&amp;Through:</source>
        <translation>方式(&amp;T)：</translation>
    </message>
    <message>
        <source>&amp;Where:</source>
        <translation>位置(&amp;W)：</translation>
    </message>
    <message>
        <source>&amp;Key file:</source>
        <translation>密钥文件(&amp;K)：</translation>
    </message>
    <message>
        <source>&amp;Monitor&apos;s path:</source>
        <translation>监视器路径(&amp;M)：</translation>
    </message>
    <message>
        <source>T&amp;est Connection</source>
        <translation>测试连接(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Remove</source>
        <translation>移除(&amp;R)</translation>
    </message>
    <message>
        <source>user@host, or a name from your ssh configuration</source>
        <translation>user@host，或 ssh 配置中的名称</translation>
    </message>
    <message>
        <source>host:8000</source>
        <translation>host:8000</translation>
    </message>
    <message>
        <source>Say where the machine is.</source>
        <translation>请说明机器的位置。</translation>
    </message>
    <message>
        <source>There is already a connection named “%1”.</source>
        <translation>已存在名为“%1”的连接。</translation>
    </message>
    <message>
        <source>&amp;Synchronize the program and its files before a launch</source>
        <translation>启动前同步程序及其文件(&amp;S)</translation>
    </message>
</context>
<context>
    <name>warplight::ConsolePane</name>
    <message>
        <source>A cuda-gdb command, such as “info cuda warps”</source>
        <translation>cuda-gdb 命令，如“info cuda warps”</translation>
    </message>
    <message>
        <source>Commands need a stopped program.</source>
        <translation>程序停止后才能执行命令。</translation>
    </message>
</context>
<context>
    <name>warplight::DemoGuide</name>
    <message>
        <source>This kernel never ends. Pause it, to see where its threads are.</source>
        <translation>此内核永远不会结束。请暂停它，查看各线程所在的位置。</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>The checks have found the race unaided. Go to each of the two threads, and compare the element of “window” that it uses.</source>
        <translation>检查已自动发现此竞争。请分别转到这两个线程，比较它们使用的“window”元素。</translation>
    </message>
    <message>
        <source>Show the Line</source>
        <translation>显示该行</translation>
    </message>
    <message>
        <source>B is the identity, so C should equal A, but it does not. The last tile that block (5,0,0) has loaded lies on the diagonal of B. It should have ones on its diagonal, and zeros elsewhere.</source>
        <translation>B 是单位矩阵，所以 C 应等于 A，但结果并非如此。线程块 (5,0,0) 最后加载的分块位于 B 的对角线上。它的对角线上应为 1，其余应为 0。</translation>
    </message>
    <message>
        <source>Show That Tile</source>
        <translation>显示该分块</translation>
    </message>
    <message>
        <source>The tile is all ones: every row has loaded the same elements. The index of the row uses x where it needs y.</source>
        <translation>该分块全是 1：每一行都加载了相同的元素。行索引在应使用 y 的地方使用了 x。</translation>
    </message>
    <message>
        <source>Each round adds the upper half of the sums that are left to the lower half. They are in shared memory.</source>
        <translation>每一轮都把剩余部分和的后一半加到前一半上。它们位于共享内存中。</translation>
    </message>
    <message>
        <source>Show the Sums</source>
        <translation>显示部分和</translation>
    </message>
    <message>
        <source>This is a dump, so it cannot run. On a GPU, Step Block would show the sums fold towards the first element.</source>
        <translation>这是转储，因此无法运行。在 GPU 上，“线程块单步”会显示部分和如何汇聚到第一个元素。</translation>
    </message>
    <message>
        <source>Step the whole block a few times. The sums that change are marked.</source>
        <translation>请对整个线程块单步执行几次。发生变化的部分和会被标出。</translation>
    </message>
    <message>
        <source>Step Block</source>
        <translation>线程块单步</translation>
    </message>
    <message>
        <source>In each block that is left, thread 0 waits for its block&apos;s turn, and the others wait for it. Whose turn is it?</source>
        <translation>在剩余的每个线程块中，线程 0 等待轮到本线程块，其他线程则等待它。现在轮到谁了？</translation>
    </message>
    <message>
        <source>Watch *turn</source>
        <translation>监视 *turn</translation>
    </message>
    <message>
        <source>It is block 0&apos;s turn again, but only blocks 16 to 47 are left. The turn wraps around after 16 blocks, and the grid has 48.</source>
        <translation>又轮到线程块 0 了，但只剩下线程块 16 到 47。顺序在 16 个线程块之后就回到开头，而网格有 48 个线程块。</translation>
    </message>
    <message>
        <source>One of 16 million pixels comes out as NaN. Look at “shade” in every thread at once.</source>
        <translation>1600 万个像素中有一个的结果是 NaN。请同时查看所有线程中的“shade”。</translation>
    </message>
    <message>
        <source>Show Across Grid</source>
        <translation>在整个网格中显示</translation>
    </message>
    <message>
        <source>In Grid Watch, choose Go to First NaN, and then look at “radius” in Locals.</source>
        <translation>在“网格监视”中选择“转到首个 NaN”，然后在“局部变量”中查看“radius”。</translation>
    </message>
    <message>
        <source>Right-click the variable that this line has stored, and choose Where Did This Come From? Follow its writers back, and step back in the first kernel.</source>
        <translation>右键单击此行存储的变量，选择“它从何而来？”。沿写入者向前追溯，再在第一个内核中后退。</translation>
    </message>
    <message>
        <source>Three kernels have run, and every result should be 10.</source>
        <translation>三个内核已运行完毕，每个结果都应为 10。</translation>
    </message>
    <message>
        <source>Show the Results</source>
        <translation>显示结果</translation>
    </message>
    <message>
        <source>The last one is 5. Right-click it, and choose Who Wrote This?</source>
        <translation>最后一个是 5。右键单击它，选择“是谁写入的？”。</translation>
    </message>
    <message>
        <source>The Timeline shows that the upload is waited for, and the blur is not. The result is right only for as long as the blur happens to end first.</source>
        <translation>时间线显示程序等待了上传，却没有等待 blur。只有当 blur 碰巧先结束时，结果才正确。</translation>
    </message>
    <message>
        <source>This line is right, but its index is far out of range. Press Why? to follow it back to the line that makes it, two kernels earlier.</source>
        <translation>这一行没有错，但它的索引远远越界。按“为什么？”，回溯到前两个内核中产生它的那一行。</translation>
    </message>
</context>
<context>
    <name>warplight::DifferenceMap</name>
    <message>
        <source>Heat map</source>
        <translation>热图</translation>
    </message>
    <message>
        <source>Element %1 differs by %2</source>
        <translation>元素 %1 相差 %2</translation>
    </message>
    <message>
        <source>equal</source>
        <translation>相同</translation>
    </message>
    <message>
        <source>not finite</source>
        <translation>非有限值</translation>
    </message>
    <message>
        <source>The largest difference in each %L1 elements:</source>
        <translation>每 %L1 个元素中的最大差异：</translation>
    </message>
    <message>
        <source>The difference in each element:</source>
        <translation>每个元素的差异：</translation>
    </message>
</context>
<context>
    <name>warplight::DifferingLaunchBar</name>
    <message>
        <source>First run:</source>
        <translation>第一次运行：</translation>
    </message>
    <message>
        <source>Second run:</source>
        <translation>第二次运行：</translation>
    </message>
    <message>
        <source>Debug That Launch</source>
        <translation>调试该次启动</translation>
    </message>
    <message>
        <source>Save That Launch…</source>
        <translation>保存该次启动…</translation>
    </message>
</context>
<context>
    <name>warplight::DisassemblyPane</name>
    <message>
        <source>Machine code (SASS or host)</source>
        <translation>机器码（SASS 或主机）</translation>
    </message>
    <message>
        <source>PTX</source>
        <translation>PTX</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Step Instruction</source>
        <translation>单步执行指令</translation>
    </message>
    <message>
        <source>Disassembly</source>
        <translation>反汇编</translation>
    </message>
</context>
<context>
    <name>warplight::Docks</name>
    <message>
        <source>Locals</source>
        <translation>局部变量</translation>
    </message>
    <message>
        <source>Watch</source>
        <translation>监视</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>寄存器</translation>
    </message>
    <message>
        <source>Call Stack</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>Breakpoints</source>
        <translation>断点</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Console</source>
        <translation>控制台</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>Where Is Everyone</source>
        <translation>线程都在哪</translation>
    </message>
    <message>
        <source>Warp Watch</source>
        <translation>线程束监视</translation>
    </message>
    <message>
        <source>Buffer</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>GPU Info</source>
        <translation>GPU 信息</translation>
    </message>
    <message>
        <source>Disassembly</source>
        <translation>反汇编</translation>
    </message>
    <message>
        <source>Grid Watch</source>
        <translation>网格监视</translation>
    </message>
    <message>
        <source>Launches</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Allocations</source>
        <translation>内存分配</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Build</source>
        <translation>构建</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>发现</translation>
    </message>
    <message>
        <source>Processes</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>Sources</source>
        <translation>源文件</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Writers</source>
        <translation>写入者</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>为什么</translation>
    </message>
    <message>
        <source>Saved Launch</source>
        <translation>已保存的启动</translation>
    </message>
    <message>
        <source>Compare Runs</source>
        <translation>比较运行</translation>
    </message>
    <message>
        <source>Tensors</source>
        <translation>张量</translation>
    </message>
</context>
<context>
    <name>warplight::DoctorDialog</name>
    <message>
        <source>Check This Machine</source>
        <translation>检查本机</translation>
    </message>
    <message>
        <source>Check %1</source>
        <translation>检查 %1</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
</context>
<context>
    <name>warplight::EditDialog</name>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Edit %1</source>
        <translation>编辑 %1</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Save, Rebuild and Replay</source>
        <translation>保存、重新编译并重放</translation>
    </message>
    <message>
        <source>Saving would change more than your edit, since this file is not UTF-8, mixes line endings or has very long lines. Use Source → Open in Editor.</source>
        <translation>保存会改动您的修改之外的内容，因为此文件不是 UTF-8、混用了换行符或含有很长的行。请在您的编辑器中打开它。</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>Something else has changed the file, so nothing was saved. If you save again, that version is kept beside it, in a file that ends in .orig.</source>
        <translation>文件已被其他程序修改，因此未保存。如果再次保存，那个版本会保留在旁边一个以 .orig 结尾的文件中。</translation>
    </message>
    <message>
        <source>Your edit is not saved. Cancel again to throw it away.</source>
        <translation>您的修改尚未保存。再次取消将丢弃它。</translation>
    </message>
</context>
<context>
    <name>warplight::ElementDialog</name>
    <message>
        <source>Who Wrote This?</source>
        <translation>是谁写入的？</translation>
    </message>
    <message>
        <source>&amp;Index:</source>
        <translation>索引(&amp;I)：</translation>
    </message>
    <message>
        <source>&amp;Type:</source>
        <translation>类型(&amp;T)：</translation>
    </message>
    <message>
        <source>Element %L1</source>
        <translation>元素 %L1</translation>
    </message>
</context>
<context>
    <name>warplight::Family</name>
    <message>
        <source>Ended by you</source>
        <translation>已由您结束</translation>
    </message>
    <message>
        <source>Only %1 processes are debugged at a time. Others run without a debugger.</source>
        <translation>同时最多调试 %1 个进程。其余进程不带调试器运行。</translation>
    </message>
    <message>
        <source>Process %1 is not debugged. %2</source>
        <translation>进程 %1 未被调试。%2</translation>
    </message>
    <message>
        <source>The process has ended.</source>
        <translation>进程已结束。</translation>
    </message>
    <message>
        <source>Warplight may open no more files, so further processes run without a debugger. “ulimit -n” raises that limit.</source>
        <translation>Warplight 无法再打开更多文件，因此后续进程将在没有调试器的情况下运行。“ulimit -n”可提高该限制。</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Ranks on other machines are not followed. %1</source>
        <translation>不会跟踪其他机器上的 rank。%1</translation>
    </message>
    <message>
        <source>No rank of the job is left</source>
        <translation>作业中已没有 rank</translation>
    </message>
    <message>
        <source>No process on standby was found for %1. Start each rank with “warplight --standby --”.</source>
        <translation>未找到 %1 的待命进程。请用“warplight --standby --”启动每个 rank。</translation>
    </message>
</context>
<context>
    <name>warplight::FaultReturn</name>
    <message>
        <source>In this run, that thread has not come to the fault.</source>
        <translation>在本次运行中，该线程没有到达故障处。</translation>
    </message>
    <message>
        <source>The fault could not be held back. That takes a kernel with PTX, and the same fault in each run.</source>
        <translation>无法拦住该故障。这需要内核带有 PTX，并且每次运行的故障都相同。</translation>
    </message>
</context>
<context>
    <name>warplight::FileSearch</name>
    <message>
        <source>Searching file %1 of %2. Esc cancels.</source>
        <translation>正在搜索第 %1 个文件，共 %2 个。按 Esc 取消。</translation>
    </message>
    <message>
        <source>Matching lines: %1. Files searched: %2 of %3.</source>
        <translation>匹配的行：%1。已搜索的文件：%2 / %3。</translation>
    </message>
    <message>
        <source>The search ends at that many lines.</source>
        <translation>达到此行数后搜索即结束。</translation>
    </message>
    <message>
        <source>Files that could not be read: %1.</source>
        <translation>无法读取的文件：%1。</translation>
    </message>
</context>
<context>
    <name>warplight::FindBar</name>
    <message>
        <source>Find (Enter for the next, Shift+F3 for the previous, Esc to close)</source>
        <translation>查找（Enter：下一个，Shift+F3：上一个，Esc：关闭）</translation>
    </message>
    <message>
        <source>No match</source>
        <translation>无匹配项</translation>
    </message>
    <message>
        <source>Matches: %1</source>
        <translation>匹配项：%1</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
</context>
<context>
    <name>warplight::FindingsPane</name>
    <message>
        <source>Checks…</source>
        <translation>检查…</translation>
    </message>
    <message>
        <source>Other Line</source>
        <translation>另一行</translation>
    </message>
    <message>
        <source>Ignore Line</source>
        <translation>忽略此行</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>发现</translation>
    </message>
    <message>
        <source>Not checked for %1. %2</source>
        <translation>未做 %1 检查。%2</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>发现</translation>
    </message>
    <message>
        <source>Debug → Run with Checks looks for overruns, races, uninitialised reads and the first NaN.</source>
        <translation>“调试 → 带检查运行”会查找越界、竞争、未初始化的读取和第一个 NaN。</translation>
    </message>
    <message>
        <source>Shows the second line of this finding</source>
        <translation>显示此发现的第二行</translation>
    </message>
    <message>
        <source>Choose a finding that has two lines.</source>
        <translation>请选择涉及两行的发现。</translation>
    </message>
    <message>
        <source>Leaves this line unchecked in later runs of the project</source>
        <translation>在此项目以后的运行中不再检查这一行</translation>
    </message>
    <message>
        <source>Choose a finding that has a line.</source>
        <translation>请选择带有行号的发现。</translation>
    </message>
</context>
<context>
    <name>warplight::FocusDialog</name>
    <message>
        <source>Debug Focus</source>
        <translation>调试焦点</translation>
    </message>
</context>
<context>
    <name>warplight::FocusFields</name>
    <message>
        <source>Block</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>&amp;Kernel:</source>
        <translation>核函数(&amp;K)：</translation>
    </message>
    <message>
        <source>&amp;Block:</source>
        <translation>线程块(&amp;B)：</translation>
    </message>
    <message>
        <source>&amp;Thread:</source>
        <translation>线程(&amp;T)：</translation>
    </message>
    <message>
        <source>The program is not stopped in a kernel.</source>
        <translation>程序没有停在核函数中。</translation>
    </message>
    <message>
        <source>Blocks run from %1.
Threads run from %2.
For a flat index into the whole grid, leave Block empty.</source>
        <translation>线程块范围：%1。
线程范围：%2。
要使用整个网格的线性索引，请将线程块留空。</translation>
    </message>
    <message>
        <source>Program</source>
        <translation>程序</translation>
    </message>
</context>
<context>
    <name>warplight::GpuInfoPane</name>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>Warps</source>
        <translation>线程束</translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation>通道</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>GPU Info</source>
        <translation>GPU 信息</translation>
    </message>
    <message>
        <source>Focus on a GPU thread to see the lanes of its warp.</source>
        <translation>聚焦到一个 GPU 线程以查看其线程束的各通道。</translation>
    </message>
    <message>
        <source>The program has not started to use a GPU.</source>
        <translation>程序尚未开始使用 GPU。</translation>
    </message>
</context>
<context>
    <name>warplight::GpuPane</name>
    <message>
        <source>No kernel is running. Step into a launch, or set a breakpoint in a kernel.</source>
        <translation>没有正在运行的核函数。请单步进入一次启动，或在核函数中设置断点。</translation>
    </message>
</context>
<context>
    <name>warplight::GridMap</name>
    <message>
        <source>Grid map</source>
        <translation>网格图</translation>
    </message>
    <message>
        <source>Block %1 is not resident: it has finished, or not started.</source>
        <translation>线程块 %1 未驻留：它已结束或尚未开始。</translation>
    </message>
    <message>
        <source>Block %1 on SM %2: %3</source>
        <translation>线程块 %1 位于 SM %2：%3</translation>
    </message>
    <message>
        <source>%1 threads at %2</source>
        <translation>%1 个线程位于 %2</translation>
    </message>
    <message>
        <source>Thread %1</source>
        <translation>线程 %1</translation>
    </message>
</context>
<context>
    <name>warplight::GridPane</name>
    <message>
        <source>Kernel</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>z = </source>
        <translation>z = </translation>
    </message>
    <message>
        <source>Slice of the grid</source>
        <translation>网格切片</translation>
    </message>
    <message>
        <source>Zoom in, down to warps and lanes (+)</source>
        <translation>放大，直至线程束和通道 (+)</translation>
    </message>
    <message>
        <source>Zoom out (−)</source>
        <translation>缩小 (−)</translation>
    </message>
    <message>
        <source>Show the whole grid (0)</source>
        <translation>显示整个网格 (0)</translation>
    </message>
    <message>
        <source>GPU %1: %2</source>
        <translation>GPU %1：%2</translation>
    </message>
    <message>
        <source>%1: %2 blocks of %3</source>
        <translation>%1：%2 个线程块，每块 %3</translation>
    </message>
    <message>
        <source>not resident</source>
        <translation>未驻留</translation>
    </message>
    <message>
        <source>%1: 1 block of %2</source>
        <translation>%1：1 个线程块，大小为 %2</translation>
    </message>
</context>
<context>
    <name>warplight::GridWatchPane</name>
    <message>
        <source>Stop in a kernel, right-click a variable in its source, and choose Show Across Grid.</source>
        <translation>在核函数中停止，右键点击源码中的变量，然后选择“在整个网格中显示”。</translation>
    </message>
    <message>
        <source>Debugging ended before the values were recorded.</source>
        <translation>记录数值之前调试已结束。</translation>
    </message>
    <message>
        <source>Export Values</source>
        <translation>导出数值</translation>
    </message>
    <message>
        <source>Expression</source>
        <translation>表达式</translation>
    </message>
    <message>
        <source>In a loop: which of a thread&apos;s arrivals at the line. Below 1 is the last.</source>
        <translation>在循环中：线程第几次到达该行。小于 1 表示最后一次。</translation>
    </message>
    <message>
        <source>All blocks</source>
        <translation>所有线程块</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>A range of flat block numbers, such as 0-4095</source>
        <translation>线性线程块编号的范围，如 0-4095</translation>
    </message>
    <message>
        <source>Nothing is being debugged.</source>
        <translation>当前没有调试任何程序。</translation>
    </message>
    <message>
        <source>The program is running.</source>
        <translation>程序正在运行。</translation>
    </message>
    <message>
        <source>The launch that was recorded is over.</source>
        <translation>所记录的启动已结束。</translation>
    </message>
    <message>
        <source>Double-click a point to stop there.</source>
        <translation>双击某点即可停在该处。</translation>
    </message>
    <message>
        <source>Recording replays the launch, and that is not possible. %1</source>
        <translation>记录需要重放这次启动，但目前无法重放。%1</translation>
    </message>
    <message>
        <source>“%1” is not a range of blocks such as 0-4095.</source>
        <translation>“%1”不是 0-4095 这样的线程块范围。</translation>
    </message>
    <message>
        <source>Recording…</source>
        <translation>正在记录…</translation>
    </message>
    <message>
        <source>%1 on arriving at %2</source>
        <translation>到达 %2 时的 %1</translation>
    </message>
    <message>
        <source>%L1 threads</source>
        <translation>%L1 个线程</translation>
    </message>
    <message>
        <source>%L1 NaN</source>
        <translation>%L1 个 NaN</translation>
    </message>
    <message>
        <source>%L1 never got there</source>
        <translation>%L1 个未到达</translation>
    </message>
    <message>
        <source>Record</source>
        <translation>记录</translation>
    </message>
    <message>
        <source>Go to First NaN</source>
        <translation>转到首个 NaN</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Arrival </source>
        <translation>到达次序 </translation>
    </message>
    <message>
        <source>Last arrival</source>
        <translation>最后一次到达</translation>
    </message>
    <message>
        <source>Arrival</source>
        <translation>到达次序</translation>
    </message>
</context>
<context>
    <name>warplight::GroupsPane</name>
    <message>
        <source>Threads by source line</source>
        <translation>按源码行统计的线程</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%2 中的 %1</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Lanes of this warp</source>
        <translation>本线程束的通道</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>函数</translation>
    </message>
</context>
<context>
    <name>warplight::HeatMap</name>
    <message>
        <source>Heat map</source>
        <translation>热图</translation>
    </message>
</context>
<context>
    <name>warplight::Histogram</name>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>max %1</source>
        <translation>最大 %1</translation>
    </message>
    <message>
        <source>min %1</source>
        <translation>最小 %1</translation>
    </message>
</context>
<context>
    <name>warplight::JoinDialog</name>
    <message>
        <source>Join a Job</source>
        <translation>加入作业</translation>
    </message>
    <message>
        <source>Each rank must have been started with “warplight --standby --”. Joining pauses the job, and it runs on when you detach.</source>
        <translation>每个 rank 都必须用“warplight --standby --”启动。加入会暂停作业，分离后作业继续运行。</translation>
    </message>
    <message>
        <source>Its number, as squeue lists it</source>
        <translation>squeue 列出的作业编号</translation>
    </message>
    <message>
        <source>Reached with ssh, such as node1, node2</source>
        <translation>通过 ssh 访问，例如 node1, node2</translation>
    </message>
    <message>
        <source>Join</source>
        <translation>加入</translation>
    </message>
    <message>
        <source>&amp;Slurm job:</source>
        <translation>Slurm 作业(&amp;S)：</translation>
    </message>
    <message>
        <source>Or &amp;hosts:</source>
        <translation>或主机(&amp;H)：</translation>
    </message>
</context>
<context>
    <name>warplight::KeyDialog</name>
    <message>
        <source>The Key for %1</source>
        <translation>%1 的快捷键</translation>
    </message>
    <message>
        <source>&amp;Press the new key:</source>
        <translation>按下新的快捷键(&amp;P)：</translation>
    </message>
    <message>
        <source>This is the key for %1, which would then have none.</source>
        <translation>这是“%1”的快捷键，该命令将不再有快捷键。</translation>
    </message>
    <message>
        <source>Tab leaves the field. If it is empty, the command has no key.</source>
        <translation>按 Tab 离开输入框。若为空，该命令没有快捷键。</translation>
    </message>
</context>
<context>
    <name>warplight::LaneModel</name>
    <message>
        <source>no value</source>
        <translation>无值</translation>
    </message>
    <message>
        <source>This thread has ended.</source>
        <translation>此线程已结束。</translation>
    </message>
    <message>
        <source>The block has no thread for this lane.</source>
        <translation>线程块在此通道上没有线程。</translation>
    </message>
    <message>
        <source>
Unlike the other lanes.</source>
        <translation>
与其他通道不同。</translation>
    </message>
    <message>
        <source>
Before: %1</source>
        <translation>
之前：%1</translation>
    </message>
    <message>
        <source>
This lane is on another branch than the active ones.</source>
        <translation>
此通道与活动通道处于不同分支。</translation>
    </message>
    <message>
        <source>Warp %1, lane %2: %3</source>
        <translation>线程束 %1，通道 %2：%3</translation>
    </message>
</context>
<context>
    <name>warplight::LaunchExport</name>
    <message>
        <source>The launch has not been saved. %1</source>
        <translation>启动未被保存。%1</translation>
    </message>
    <message>
        <source>The launch of %1 is in %2 (%3). The file holds the program&apos;s data and source.</source>
        <translation>%1 的启动已存入 %2（%3）。该文件包含程序的数据和源代码。</translation>
    </message>
    <message>
        <source>Stop in a kernel first, or choose a launch in the Launches pane.</source>
        <translation>请先停在内核中，或在“启动”窗格中选择一次启动。</translation>
    </message>
    <message>
        <source>A second run has ended before it came to that launch (%1).</source>
        <translation>第二次运行在到达该启动之前就已结束（%1）。</translation>
    </message>
</context>
<context>
    <name>warplight::LaunchModel</name>
    <message>
        <source>%1 failed with %2</source>
        <translation>%1 失败：%2</translation>
    </message>
    <message>
        <source>default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>per thread</source>
        <translation>每线程</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>From</source>
        <translation>来自</translation>
    </message>
    <message>
        <source>Shared</source>
        <translation>共享</translation>
    </message>
    <message>
        <source>Stream</source>
        <translation>流</translation>
    </message>
    <message>
        <source>%1, captured</source>
        <translation>%1，已捕获</translation>
    </message>
    <message>
        <source>%1, node %2</source>
        <translation>%1，节点 %2</translation>
    </message>
    <message>
        <source>A graph whose kernels Warplight cannot follow</source>
        <translation>Warplight 无法跟踪其内核的图</translation>
    </message>
    <message>
        <source>The graph was launched from:</source>
        <translation>图的启动位置：</translation>
    </message>
    <message>
        <source>It has not run, but gone into a graph, from:</source>
        <translation>它没有运行，而是被加入了图，位置：</translation>
    </message>
    <message>
        <source>The kernel was captured from:</source>
        <translation>内核的捕获位置：</translation>
    </message>
    <message>
        <source>A graph</source>
        <translation>图</translation>
    </message>
    <message>
        <source>Captured At</source>
        <translation>捕获于</translation>
    </message>
</context>
<context>
    <name>warplight::LaunchReport</name>
    <message>
        <source>Nothing has been saved: the program has ended before launch %1 of a kernel named %2.</source>
        <translation>未保存任何内容：程序在名为 %2 的内核第 %1 次启动之前就已结束。</translation>
    </message>
    <message>
        <source>Nothing has been saved: no launch has failed.</source>
        <translation>未保存任何内容：没有启动失败。</translation>
    </message>
    <message>
        <source>Nothing has been saved: no launch is known for this. %1</source>
        <translation>未保存任何内容：不知道与此对应的启动。%1</translation>
    </message>
    <message>
        <source>The program runs a second time, to save the failing launch as it was beforehand.</source>
        <translation>程序将第二次运行，以保存失败的启动在执行之前的状态。</translation>
    </message>
    <message>
        <source>--why has nothing to follow: no launch is known to have faulted, failed an assertion or had a finding.</source>
        <translation>--why 没有可追踪的内容：没有已知出现故障、断言失败或发现的启动。</translation>
    </message>
</context>
<context>
    <name>warplight::LaunchReturn</name>
    <message>
        <source>This run has ended without the stop in launch %L1. The program does not do the same each time.</source>
        <translation>本次运行已结束，未在第 %L1 次启动中停止。程序每次的行为并不相同。</translation>
    </message>
    <message>
        <source>This launch is saved already.</source>
        <translation>本次启动已保存。</translation>
    </message>
    <message>
        <source>This is for a stop in a launch that came too soon after the last to be saved.</source>
        <translation>此命令用于因距上次启动太近而未被保存的启动。</translation>
    </message>
    <message>
        <source>Warplight has not started this process, so it cannot run it again.</source>
        <translation>该进程不是由 Warplight 启动的，因此无法重新运行。</translation>
    </message>
    <message>
        <source>It is not known whether this is launch %L1. %2</source>
        <translation>无法确定这是否是第 %L1 次启动。%2</translation>
    </message>
    <message>
        <source>This is launch %L1. This run has not stopped in launch %L2, so the program does not do the same each time.</source>
        <translation>这是第 %L1 次启动。本次运行未在第 %L2 次启动中停止，可见程序每次的行为并不相同。</translation>
    </message>
</context>
<context>
    <name>warplight::Launcher</name>
    <message>
        <source>The build failed or was cancelled, so nothing was started.</source>
        <translation>构建失败或已取消，因此没有启动任何程序。</translation>
    </message>
    <message>
        <source>Until then, this machine is used.</source>
        <translation>在此之前将使用本机。</translation>
    </message>
    <message>
        <source>Run with Trace</source>
        <translation>跟踪运行</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Open a Core Dump</source>
        <translation>打开核心转储</translation>
    </message>
    <message>
        <source>Its path on the other machine, or on this one to send it there:</source>
        <translation>它在另一台机器上的路径，或本机路径（将发送过去）：</translation>
    </message>
    <message>
        <source>Open a Core Dump, or a GPU and a Host Dump Together</source>
        <translation>打开核心转储，或同时打开 GPU 和主机转储</translation>
    </message>
    <message>
        <source>Open Project</source>
        <translation>打开项目</translation>
    </message>
    <message>
        <source>Projects (*.warplight *.json);;All files (*)</source>
        <translation>项目 (*.warplight *.json);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Save Project</source>
        <translation>保存项目</translation>
    </message>
    <message>
        <source>Run with Checks</source>
        <translation>带检查运行</translation>
    </message>
    <message>
        <source>Every check is switched off. Choose some under Debug → Checks.</source>
        <translation>所有检查都已关闭。请在“调试 → 检查”中选择。</translation>
    </message>
    <message>
        <source>Open the Findings of Reports</source>
        <translation>打开报告中的发现</translation>
    </message>
    <message>
        <source>Reports (*.json);;All files (*)</source>
        <translation>报告 (*.json);;所有文件 (*)</translation>
    </message>
    <message>
        <source>This demo needs a GPU. File → Check This Machine says what is missing.</source>
        <translation>此演示需要 GPU。“文件 → 检查本机”会说明缺少什么。</translation>
    </message>
    <message>
        <source>Open a Saved Launch</source>
        <translation>打开已保存的启动</translation>
    </message>
    <message>
        <source>Saved launches (*.%1)</source>
        <translation>已保存的启动 (*.%1)</translation>
    </message>
    <message>
        <source>The name of a saved launch ends in .%1.</source>
        <translation>已保存启动的文件名以 .%1 结尾。</translation>
    </message>
</context>
<context>
    <name>warplight::LaunchesPane</name>
    <message>
        <source>Launches</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>No kernel has been launched.</source>
        <translation>尚未启动任何核函数。</translation>
    </message>
    <message>
        <source>Launches: %L1</source>
        <translation>启动次数：%L1</translation>
    </message>
    <message>
        <source>The last %L1 of %L2</source>
        <translation>共 %L2 次中的最后 %L1 次</translation>
    </message>
    <message>
        <source>Warplight did not start this process.</source>
        <translation>此进程不是由 Warplight 启动的。</translation>
    </message>
    <message>
        <source>Stop at This Launch Next Run</source>
        <translation>下次运行时停在此启动</translation>
    </message>
    <message>
        <source>A graph&apos;s launches are not counted, so a run cannot stop at one of them. Set a breakpoint in the kernel.</source>
        <translation>图中的启动不计数，因此无法在其中某一次停止。请在内核中设置断点。</translation>
    </message>
    <message>
        <source>Runs the program again, and saves this launch as a file</source>
        <translation>重新运行程序，并将此次启动保存为文件</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Shows the variables of Python&apos;s that this launch was given</source>
        <translation>显示传给此次启动的 Python 变量</translation>
    </message>
    <message>
        <source>The program is not stopped.</source>
        <translation>程序没有停止。</translation>
    </message>
    <message>
        <source>Tensors</source>
        <translation>张量</translation>
    </message>
</context>
<context>
    <name>warplight::LinesModel</name>
    <message>
        <source>Round %L1</source>
        <translation>第 %L1 轮</translation>
    </message>
    <message>
        <source>%L1× %2</source>
        <translation>%L1× %2</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Has changed</source>
        <translation>已改变</translation>
    </message>
</context>
<context>
    <name>warplight::LocalsPane</name>
    <message>
        <source>%1 has no variables here, or was built without %2.</source>
        <translation>%1 在此处没有变量，或构建时未使用 %2。</translation>
    </message>
    <message>
        <source>%1 has no variables here.</source>
        <translation>%1 在此处没有变量。</translation>
    </message>
    <message>
        <source>%1 has no variables that can be read. View → GPU → Tensors shows what Python has passed to it.</source>
        <translation>%1 没有可读取的变量。“视图 → GPU → 张量”显示 Python 传给它的内容。</translation>
    </message>
</context>
<context>
    <name>warplight::LogModel</name>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Hit</source>
        <translation>命中</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>线程块</translation>
    </message>
</context>
<context>
    <name>warplight::LogPane</name>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Export the Log</source>
        <translation>导出日志</translation>
    </message>
    <message>
        <source>Rows: %L1</source>
        <translation>记录数：%L1</translation>
    </message>
    <message>
        <source>Rows: %L1. Later rows that were not kept: %L2</source>
        <translation>记录数：%L1。之后未保留的记录：%L2</translation>
    </message>
    <message>
        <source>Runs the program again, with a breakpoint that stops at this hit</source>
        <translation>重新运行程序，并设置一个在此次命中时停止的断点</translation>
    </message>
    <message>
        <source>Saves the rows that are shown as CSV</source>
        <translation>将显示的记录保存为 CSV</translation>
    </message>
    <message>
        <source>Nothing has been logged.</source>
        <translation>尚未记录任何内容。</translation>
    </message>
    <message>
        <source>Choose a row.</source>
        <translation>请选择一条记录。</translation>
    </message>
    <message>
        <source>Only a program that Warplight has launched can be run again.</source>
        <translation>只有由 Warplight 启动的程序才能重新运行。</translation>
    </message>
    <message>
        <source>This row&apos;s logpoint has been deleted.</source>
        <translation>此记录的记录点已被删除。</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Restart to This Row</source>
        <translation>重启并运行到此处</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>To record a value without stopping, right-click it in the source, and choose Log on This Line.</source>
        <translation>要在不停止的情况下记录某个值，请在源代码中右键单击它，选择“在此行记录”。</translation>
    </message>
    <message>
        <source>Sorting and filtering %L1 rows…</source>
        <translation>正在排序和筛选 %L1 行…</translation>
    </message>
    <message>
        <source>This row&apos;s launch is not known, since it ran in a graph or beside others.</source>
        <translation>此行所属的启动未知，因为它在图中运行或与其他启动同时运行。</translation>
    </message>
</context>
<context>
    <name>warplight::MainWindow</name>
    <message>
        <source>%1 – Warplight</source>
        <translation>%1 – Warplight</translation>
    </message>
    <message>
        <source>Restart</source>
        <translation>重新启动</translation>
    </message>
    <message>
        <source>The next run stops in launch %1 of that kernel.</source>
        <translation>下次运行将停在该核函数的第 %1 次启动。</translation>
    </message>
    <message>
        <source>Run Now</source>
        <translation>立即运行</translation>
    </message>
    <message>
        <source>Reconnect</source>
        <translation>重新连接</translation>
    </message>
    <message>
        <source>The process has ended.</source>
        <translation>进程已结束。</translation>
    </message>
    <message>
        <source>Reattach When It Runs Again</source>
        <translation>再次运行时重新附加</translation>
    </message>
    <message>
        <source>The debugger has stopped answering. Wait, or restart it: breakpoints and watches are kept.</source>
        <translation>调试器已停止响应。请等待或重新启动：断点和监视会保留。</translation>
    </message>
    <message>
        <source>Go to Thread</source>
        <translation>转到线程</translation>
    </message>
    <message>
        <source>Debug That Launch</source>
        <translation>调试该次启动</translation>
    </message>
    <message>
        <source>Show %1</source>
        <translation>显示 %1</translation>
    </message>
    <message>
        <source>%1 at %2.</source>
        <translation>%1，位于 %2。</translation>
    </message>
    <message>
        <source>Block %1 is not in this dump, which holds only the blocks that were resident.</source>
        <translation>线程块 %1 不在此转储中，转储只包含当时驻留的线程块。</translation>
    </message>
    <message>
        <source>Run to It</source>
        <translation>运行到该处</translation>
    </message>
    <message>
        <source>Restart and Stop There</source>
        <translation>重新启动并停在该处</translation>
    </message>
    <message>
        <source>Block %1 is not resident, and this launch cannot be replayed. %2
Running to it works if it has not started, and is slow across many blocks. A restart reaches any block at once.</source>
        <translation>线程块 %1 未驻留，且这次启动无法重放。%2
若它尚未开始，可以运行到该处，但跨越许多线程块时很慢。重新启动可立即到达任意线程块。</translation>
    </message>
    <message>
        <source>Cannot write the screenshot %1.</source>
        <translation>无法写入截图 %1。</translation>
    </message>
    <message>
        <source>Go to the Other Thread</source>
        <translation>转到另一个线程</translation>
    </message>
    <message>
        <source>Run Again with Checks</source>
        <translation>带检查重新运行</translation>
    </message>
    <message>
        <source>Run Again and Save This Launch</source>
        <translation>重新运行并保存本次启动</translation>
    </message>
    <message>
        <source>Launches came too fast to save each, so this one cannot be replayed yet.</source>
        <translation>启动过于频繁，无法逐次保存，因此本次启动暂时无法重放。</translation>
    </message>
    <message>
        <source>Run Again and Stop Before It</source>
        <translation>重新运行并在此之前停下</translation>
    </message>
    <message>
        <source>Rebuild This File for Debugging</source>
        <translation>为调试重新编译此文件</translation>
    </message>
    <message>
        <source>%1 has been saved. The launch can run again with the new code.</source>
        <translation>%1 已保存。这次启动可以用新代码再运行一次。</translation>
    </message>
    <message>
        <source>Rebuild and Replay</source>
        <translation>重新编译并重放</translation>
    </message>
    <message>
        <source>This kernel is optimised, so it has no variables to show.</source>
        <translation>此内核经过优化，因此没有可显示的变量。</translation>
    </message>
    <message>
        <source>View the Buffer</source>
        <translation>查看缓冲区</translation>
    </message>
    <message>
        <source>View Buffer %1</source>
        <translation>查看缓冲区 %1</translation>
    </message>
    <message>
        <source>Save This Launch, with the Program&apos;s Data</source>
        <translation>保存此次启动（含程序的数据）</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Why?</source>
        <translation>为什么？</translation>
    </message>
</context>
<context>
    <name>warplight::ManualWindow</name>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>&amp;Contents</source>
        <translation>目录(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Back</source>
        <translation>后退(&amp;B)</translation>
    </message>
    <message>
        <source>This is the first page that was opened.</source>
        <translation>这是最先打开的页面。</translation>
    </message>
    <message>
        <source>Search the manual</source>
        <translation>搜索手册</translation>
    </message>
    <message>
        <source>Passages that match</source>
        <translation>匹配的段落</translation>
    </message>
    <message>
        <source>No page has that.</source>
        <translation>没有页面包含该内容。</translation>
    </message>
</context>
<context>
    <name>warplight::MatrixModel</name>
    <message>
        <source>%1 at %2</source>
        <translation>%1，位于 %2</translation>
    </message>
</context>
<context>
    <name>warplight::Menus</name>
    <message>
        <source>Debug</source>
        <translation>调试</translation>
    </message>
    <message>
        <source>S&amp;top</source>
        <translation>停止(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Launch a Program…</source>
        <translation>启动程序(&amp;L)…</translation>
    </message>
    <message>
        <source>Choose a program, its arguments and its environment</source>
        <translation>选择程序及其参数和环境</translation>
    </message>
    <message>
        <source>&amp;Attach to a Process…</source>
        <translation>附加到进程(&amp;A)…</translation>
    </message>
    <message>
        <source>It needs no preparation, and runs on when you stop</source>
        <translation>无需任何准备，停止调试后它会继续运行</translation>
    </message>
    <message>
        <source>Open a Core &amp;Dump…</source>
        <translation>打开核心转储(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Open a Project…</source>
        <translation>打开项目(&amp;O)…</translation>
    </message>
    <message>
        <source>A program with its breakpoints and watches</source>
        <translation>程序及其断点和监视</translation>
    </message>
    <message>
        <source>Open a &amp;CMake Build…</source>
        <translation>打开 CMake 构建(&amp;C)…</translation>
    </message>
    <message>
        <source>Pick a target, and build it before each launch</source>
        <translation>选择目标，并在每次启动前构建</translation>
    </message>
    <message>
        <source>&amp;Import from VS Code…</source>
        <translation>从 VS Code 导入(&amp;I)…</translation>
    </message>
    <message>
        <source>An entry of its launch.json</source>
        <translation>其 launch.json 中的一项</translation>
    </message>
    <message>
        <source>Check This &amp;Machine…</source>
        <translation>检查本机(&amp;M)…</translation>
    </message>
    <message>
        <source>Debugger, driver, GPU and attach rights</source>
        <translation>调试器、驱动、GPU 和附加权限</translation>
    </message>
    <message>
        <source>D&amp;emos</source>
        <translation>演示(&amp;E)</translation>
    </message>
    <message>
        <source>Tiled Matrix Multiply</source>
        <translation>分块矩阵乘法</translation>
    </message>
    <message>
        <source>Find the indexing bug by looking at a tile</source>
        <translation>通过查看分块找出索引错误</translation>
    </message>
    <message>
        <source>Reduction</source>
        <translation>归约</translation>
    </message>
    <message>
        <source>Watch sums fold in shared memory</source>
        <translation>观察共享内存中的和如何逐步合并</translation>
    </message>
    <message>
        <source>A Hang</source>
        <translation>挂起</translation>
    </message>
    <message>
        <source>See where every thread is waiting</source>
        <translation>查看每个线程在何处等待</translation>
    </message>
    <message>
        <source>One NaN in 16 Million</source>
        <translation>一千六百万中的一个 NaN</translation>
    </message>
    <message>
        <source>See a variable across the whole grid; needs a GPU</source>
        <translation>在整个网格中查看变量；需要 GPU</translation>
    </message>
    <message>
        <source>Project &amp;Properties…</source>
        <translation>项目属性(&amp;P)…</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
    <message>
        <source>&amp;Save Project As…</source>
        <translation>项目另存为(&amp;S)…</translation>
    </message>
    <message>
        <source>Save &amp;GPU Core Dump…</source>
        <translation>保存 GPU 核心转储(&amp;G)…</translation>
    </message>
    <message>
        <source>Save &amp;Host Core Dump…</source>
        <translation>保存主机核心转储(&amp;H)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>Kill the Process</source>
        <translation>终止进程</translation>
    </message>
    <message>
        <source>Kill process %1? Whatever it has not saved is lost.</source>
        <translation>终止进程 %1？其未保存的内容将丢失。</translation>
    </message>
    <message>
        <source>Kill</source>
        <translation>终止</translation>
    </message>
    <message>
        <source>Save Core Dump</source>
        <translation>保存核心转储</translation>
    </message>
    <message>
        <source>&amp;Source</source>
        <translation>源码(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Open File…</source>
        <translation>打开文件(&amp;O)…</translation>
    </message>
    <message>
        <source>Open a Source File</source>
        <translation>打开源文件</translation>
    </message>
    <message>
        <source>&amp;Go to File…</source>
        <translation>转到文件(&amp;G)…</translation>
    </message>
    <message>
        <source>Go to &amp;Line…</source>
        <translation>转到行(&amp;L)…</translation>
    </message>
    <message>
        <source>Go to Line</source>
        <translation>转到行</translation>
    </message>
    <message>
        <source>Line:</source>
        <translation>行：</translation>
    </message>
    <message>
        <source>&amp;Find</source>
        <translation>查找(&amp;F)</translation>
    </message>
    <message>
        <source>Find &amp;Next</source>
        <translation>查找下一个(&amp;N)</translation>
    </message>
    <message>
        <source>Find &amp;Previous</source>
        <translation>查找上一个(&amp;P)</translation>
    </message>
    <message>
        <source>Open in &amp;Editor</source>
        <translation>在编辑器中打开(&amp;E)</translation>
    </message>
    <message>
        <source>Open in &amp;Another Editor…</source>
        <translation>在其他编辑器中打开(&amp;A)…</translation>
    </message>
    <message>
        <source>&amp;Close File</source>
        <translation>关闭文件(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Debug</source>
        <translation>调试(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Pause</source>
        <translation>暂停(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Restart</source>
        <translation>重新启动(&amp;R)</translation>
    </message>
    <message>
        <source>Run with Tr&amp;ace</source>
        <translation>跟踪运行(&amp;A)</translation>
    </message>
    <message>
        <source>At full speed and without the debugger, onto a timeline</source>
        <translation>不用调试器全速运行，结果显示在时间线上</translation>
    </message>
    <message>
        <source>R&amp;eattach</source>
        <translation>重新附加(&amp;E)</translation>
    </message>
    <message>
        <source>To the same command line, as soon as it runs</source>
        <translation>同一命令行一运行就附加</translation>
    </message>
    <message>
        <source>&amp;Kill the Attached Process…</source>
        <translation>终止所附加的进程(&amp;K)…</translation>
    </message>
    <message>
        <source>Step &amp;Over</source>
        <translation>单步跳过(&amp;O)</translation>
    </message>
    <message>
        <source>Step &amp;Into</source>
        <translation>单步进入(&amp;I)</translation>
    </message>
    <message>
        <source>On a launch, steps into the kernel</source>
        <translation>在启动语句上会进入核函数</translation>
    </message>
    <message>
        <source>Step O&amp;ut</source>
        <translation>单步跳出(&amp;U)</translation>
    </message>
    <message>
        <source>Step &amp;Block</source>
        <translation>线程块单步(&amp;B)</translation>
    </message>
    <message>
        <source>Moves every warp of the block to the next line</source>
        <translation>将线程块的每个线程束移到下一行</translation>
    </message>
    <message>
        <source>Step I&amp;nstruction</source>
        <translation>单步执行指令(&amp;N)</translation>
    </message>
    <message>
        <source>Run to Cursor</source>
        <translation>运行到光标处</translation>
    </message>
    <message>
        <source>Continue to the Next &amp;Hit in This Thread</source>
        <translation>继续到本线程的下一次命中(&amp;H)</translation>
    </message>
    <message>
        <source>Restart &amp;Launch</source>
        <translation>重放本次启动(&amp;L)</translation>
    </message>
    <message>
        <source>Restores GPU memory and runs this launch again</source>
        <translation>恢复 GPU 内存并再次执行这次启动</translation>
    </message>
    <message>
        <source>Run to the End of the Launch</source>
        <translation>运行到本次启动结束</translation>
    </message>
    <message>
        <source>To&amp;ggle Breakpoint</source>
        <translation>切换断点(&amp;G)</translation>
    </message>
    <message>
        <source>Ne&amp;w Breakpoint…</source>
        <translation>新建断点(&amp;W)…</translation>
    </message>
    <message>
        <source>&amp;Delete All Breakpoints</source>
        <translation>删除所有断点(&amp;D)</translation>
    </message>
    <message>
        <source>He&amp;xadecimal Values</source>
        <translation>十六进制数值(&amp;X)</translation>
    </message>
    <message>
        <source>F&amp;ocus</source>
        <translation>焦点(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Debug Focus…</source>
        <translation>调试焦点(&amp;D)…</translation>
    </message>
    <message>
        <source>Next Lane</source>
        <translation>下一个通道</translation>
    </message>
    <message>
        <source>Previous Lane</source>
        <translation>上一个通道</translation>
    </message>
    <message>
        <source>Next Warp</source>
        <translation>下一个线程束</translation>
    </message>
    <message>
        <source>Previous Warp</source>
        <translation>上一个线程束</translation>
    </message>
    <message>
        <source>Next Block</source>
        <translation>下一个线程块</translation>
    </message>
    <message>
        <source>Previous Block</source>
        <translation>上一个线程块</translation>
    </message>
    <message>
        <source>&amp;Back to the Last Focus</source>
        <translation>返回上一个焦点(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Commands…</source>
        <translation>命令(&amp;C)…</translation>
    </message>
    <message>
        <source>Back to the So&amp;urce</source>
        <translation>返回源码(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Reset Layout</source>
        <translation>重置布局(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Start Page</source>
        <translation>起始页(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;About Warplight</source>
        <translation>关于 Warplight(&amp;A)</translation>
    </message>
    <message>
        <source>About Warplight</source>
        <translation>关于 Warplight</translation>
    </message>
    <message>
        <source>Warplight %1, a debugger for CUDA, under the MIT licence.</source>
        <translation>Warplight %1，CUDA 调试器，采用 MIT 许可证。</translation>
    </message>
    <message>
        <source>It uses Qt under the LGPL 3. Its German and Chinese texts are model-translated.</source>
        <translation>它依照 LGPL 3 使用 Qt。德文和中文文本由模型翻译。</translation>
    </message>
    <message>
        <source>Put the cursor on a variable in the source, or select an expression.</source>
        <translation>请将光标放在源代码中的变量上，或选中一个表达式。</translation>
    </message>
    <message>
        <source>Go to the &amp;Notice</source>
        <translation>转到通知(&amp;N)</translation>
    </message>
    <message>
        <source>Show &amp;Details</source>
        <translation>显示详细信息(&amp;D)</translation>
    </message>
    <message>
        <source>Open the Context &amp;Menu</source>
        <translation>打开上下文菜单(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Float or Dock This Pane</source>
        <translation>浮动或停靠此窗格(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Close This Pane</source>
        <translation>关闭此窗格(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Keyboard</source>
        <translation>键盘(&amp;K)</translation>
    </message>
    <message>
        <source>Condition on This Line…</source>
        <translation>此行的条件…</translation>
    </message>
    <message>
        <source>Make This Pane &amp;Wider</source>
        <translation>加宽此窗格(&amp;W)</translation>
    </message>
    <message>
        <source>Make This Pane N&amp;arrower</source>
        <translation>收窄此窗格(&amp;A)</translation>
    </message>
    <message>
        <source>Make This Pane &amp;Taller</source>
        <translation>加高此窗格(&amp;T)</translation>
    </message>
    <message>
        <source>Make This Pane &amp;Shorter</source>
        <translation>降低此窗格高度(&amp;S)</translation>
    </message>
    <message>
        <source>From the GPU, the host or both; plain or compressed</source>
        <translation>来自 GPU、主机或两者；可以是压缩文件</translation>
    </message>
    <message>
        <source>A Race</source>
        <translation>一次竞争</translation>
    </message>
    <message>
        <source>Let the checks find it unaided; needs a GPU</source>
        <translation>让检查自行找到它；需要 GPU</translation>
    </message>
    <message>
        <source>Open &amp;Findings…</source>
        <translation>打开发现(&amp;F)…</translation>
    </message>
    <message>
        <source>From the JSON reports of runs with --keep-going</source>
        <translation>来自使用 --keep-going 运行所得的 JSON 报告</translation>
    </message>
    <message>
        <source>Run with Checks</source>
        <translation>带检查运行</translation>
    </message>
    <message>
        <source>Stops at overruns, races, uninitialised reads and the first NaN</source>
        <translation>在越界、竞争、未初始化的读取和第一个 NaN 处停止</translation>
    </message>
    <message>
        <source>Checks…</source>
        <translation>检查…</translation>
    </message>
    <message>
        <source>Se&amp;ttings…</source>
        <translation>设置(&amp;T)…</translation>
    </message>
    <message>
        <source>Go to F&amp;unction…</source>
        <translation>转到函数(&amp;U)…</translation>
    </message>
    <message>
        <source>&amp;Search in Files</source>
        <translation>在文件中搜索(&amp;S)</translation>
    </message>
    <message>
        <source>Set Next Statement</source>
        <translation>设置下一条语句</translation>
    </message>
    <message>
        <source>Goes on from the cursor&apos;s line, without running the lines between</source>
        <translation>从光标所在行继续，不执行中间的各行</translation>
    </message>
    <message>
        <source>&amp;Just My Code</source>
        <translation>仅我的代码(&amp;J)</translation>
    </message>
    <message>
        <source>Break on Thrown Exceptions</source>
        <translation>抛出异常时中断</translation>
    </message>
    <message>
        <source>Stop at &amp;main</source>
        <translation>在 main 处停止(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;GPU</source>
        <translation>&amp;GPU</translation>
    </message>
    <message>
        <source>&amp;Larger Code</source>
        <translation>放大代码(&amp;L)</translation>
    </message>
    <message>
        <source>S&amp;maller Code</source>
        <translation>缩小代码(&amp;M)</translation>
    </message>
    <message>
        <source>Code in the &amp;Usual Size</source>
        <translation>恢复代码的默认大小(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>手册(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Keys</source>
        <translation>快捷键(&amp;K)</translation>
    </message>
    <message>
        <source>Run Again and Save This Launch</source>
        <translation>重新运行并保存本次启动</translation>
    </message>
    <message>
        <source>Who Wrote This?</source>
        <translation>是谁写入的？</translation>
    </message>
    <message>
        <source>Walk back through three kernels to a bug; needs a GPU</source>
        <translation>穿过三个内核回溯到错误；需要 GPU</translation>
    </message>
    <message>
        <source>Go Backwards</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>Change the Code</source>
        <translation>更改代码</translation>
    </message>
    <message>
        <source>Step &amp;Back</source>
        <translation>后退一步(&amp;B)</translation>
    </message>
    <message>
        <source>Step Back &amp;Into</source>
        <translation>后退进入(&amp;I)</translation>
    </message>
    <message>
        <source>Step Back &amp;Out</source>
        <translation>后退跳出(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Continue Backwards</source>
        <translation>向后继续(&amp;C)</translation>
    </message>
    <message>
        <source>To this thread&apos;s previous hit of a breakpoint, or to the kernel&apos;s start</source>
        <translation>回到此线程上一次命中断点处，或内核开头</translation>
    </message>
    <message>
        <source>Rebuild This &amp;File for Debugging</source>
        <translation>为调试重新编译此文件(&amp;F)</translation>
    </message>
    <message>
        <source>Compiles its GPU code with -G, for the kernels that have breakpoints</source>
        <translation>用 -G 编译其 GPU 代码，供有断点的内核使用</translation>
    </message>
    <message>
        <source>&amp;Rebuild and Replay</source>
        <translation>重新编译并重放(&amp;R)</translation>
    </message>
    <message>
        <source>Runs this launch again with the file as you have saved it</source>
        <translation>用已保存的文件再次运行这次启动</translation>
    </message>
    <message>
        <source>Re&amp;vert to the Program&apos;s Code</source>
        <translation>恢复为程序原有代码(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Compare with the Other Build</source>
        <translation>与另一种构建比较(&amp;C)</translation>
    </message>
    <message>
        <source>Runs this launch optimised and with -G, and shows what differs</source>
        <translation>分别以优化方式和 -G 运行这次启动，并显示差异</translation>
    </message>
    <message>
        <source>A Race Between Streams</source>
        <translation>流之间的竞争</translation>
    </message>
    <message>
        <source>See the wait that is missing; needs a GPU</source>
        <translation>查看缺少的等待；需要 GPU</translation>
    </message>
    <message>
        <source>Change a &amp;Key…</source>
        <translation>更改快捷键(&amp;K)…</translation>
    </message>
    <message>
        <source>Edit &amp;Here…</source>
        <translation>在此编辑(&amp;H)…</translation>
    </message>
    <message>
        <source>The file is saved. Until this run ends, the source shows the code that is running.</source>
        <translation>文件已保存。在本次运行结束之前，源码视图显示正在运行的代码。</translation>
    </message>
    <message>
        <source>&amp;Join a Job…</source>
        <translation>加入作业(&amp;J)…</translation>
    </message>
    <message>
        <source>Ranks on standby, by their Slurm job or their hosts</source>
        <translation>按 Slurm 作业或主机加入待命的 rank</translation>
    </message>
    <message>
        <source>Break on Uncaught Python Exceptions and Failed Tests</source>
        <translation>在未捕获的 Python 异常和失败的测试处中断</translation>
    </message>
    <message>
        <source>Open a Saved Launch…</source>
        <translation>打开已保存的启动…</translation>
    </message>
    <message>
        <source>One kernel with its inputs, without its program</source>
        <translation>一个内核及其输入，无需原程序</translation>
    </message>
    <message>
        <source>A Crash</source>
        <translation>一次崩溃</translation>
    </message>
    <message>
        <source>Ask why, and come to its cause; needs a GPU</source>
        <translation>问为什么，找到原因；需要 GPU</translation>
    </message>
    <message>
        <source>Save This Launch…</source>
        <translation>保存此次启动…</translation>
    </message>
    <message>
        <source>As a file that runs without the program. It holds the program&apos;s data and source</source>
        <translation>保存为无需原程序即可运行的文件。其中包含程序的数据和源代码</translation>
    </message>
    <message>
        <source>Wh&amp;y?</source>
        <translation>为什么(&amp;Y)？</translation>
    </message>
    <message>
        <source>Runs the program again, and follows the bad value back to its cause</source>
        <translation>重新运行程序，并将错误的值回溯到其原因</translation>
    </message>
    <message>
        <source>Compare Runs</source>
        <translation>比较运行</translation>
    </message>
    <message>
        <source>Finds the first launch that gives other results in two runs</source>
        <translation>查找两次运行中第一个结果不同的启动</translation>
    </message>
    <message>
        <source>What Moves on the GPU</source>
        <translation>GPU 上哪些线程运行</translation>
    </message>
    <message>
        <source>The Warp in a Step, and Everything on Continue</source>
        <translation>单步时仅该线程束，继续时全部</translation>
    </message>
    <message>
        <source>Only the Warp</source>
        <translation>仅该线程束</translation>
    </message>
    <message>
        <source>Only the Block</source>
        <translation>仅该块</translation>
    </message>
    <message>
        <source>Everything, in a Step Too</source>
        <translation>全部，单步时也如此</translation>
    </message>
</context>
<context>
    <name>warplight::ModulesPane</name>
    <message>
        <source>generated</source>
        <translation>生成的</translation>
    </message>
    <message>
        <source>on the GPU</source>
        <translation>在 GPU 上</translation>
    </message>
    <message>
        <source>embedded</source>
        <translation>内嵌</translation>
    </message>
    <message>
        <source>host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>lines</source>
        <translation>行号</translation>
    </message>
    <message>
        <source>full</source>
        <translation>完整</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Debug</source>
        <translation>调试</translation>
    </message>
    <message>
        <source>PTX</source>
        <translation>PTX</translation>
    </message>
    <message>
        <source>Architecture</source>
        <translation>架构</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>模块</translation>
    </message>
</context>
<context>
    <name>warplight::MonitorCopier</name>
    <message>
        <source>The monitor is copied through ssh or a command, from beside Warplight&apos;s own program.</source>
        <translation>监视器通过 ssh 或命令复制，且须位于 Warplight 程序旁边。</translation>
    </message>
    <message>
        <source>The monitor could not be copied to %1: %2</source>
        <translation>无法将监视器复制到 %1：%2</translation>
    </message>
    <message>
        <source>Cannot run %1: %2.</source>
        <translation>无法运行 %1：%2。</translation>
    </message>
</context>
<context>
    <name>warplight::MonitorSession</name>
    <message>
        <source>Attaching is off on this monitor. Start it with --allow-attach.</source>
        <translation>此监视器已关闭附加功能。请使用 --allow-attach 启动它。</translation>
    </message>
    <message>
        <source>The monitor was sent a message that only a monitor sends.</source>
        <translation>监视程序收到了只应由监视程序发送的消息。</translation>
    </message>
</context>
<context>
    <name>warplight::NameCompleter</name>
    <message>
        <source>Completions</source>
        <translation>补全</translation>
    </message>
</context>
<context>
    <name>warplight::Node</name>
    <message>
        <source>The connection to %1 was lost. %2</source>
        <translation>与 %1 的连接已断开。%2</translation>
    </message>
    <message>
        <source>%1 does not answer.</source>
        <translation>%1 没有响应。</translation>
    </message>
</context>
<context>
    <name>warplight::OtherBuffer</name>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1 is larger than %2 MiB. Give a smaller shape, or compare with a file.</source>
        <translation>%1 大于 %2 MiB。请指定更小的形状，或与文件比较。</translation>
    </message>
</context>
<context>
    <name>warplight::OutputPane</name>
    <message>
        <source>Input for the program (Ctrl+D ends it)</source>
        <translation>程序的输入（Ctrl+D 结束输入）</translation>
    </message>
    <message>
        <source>Only a program that Warplight has launched takes input here.</source>
        <translation>只有由 Warplight 启动的程序才能在此接收输入。</translation>
    </message>
    <message>
        <source>
[%1 bytes of output left out]
</source>
        <translation>
[省略了 %1 字节的输出]
</translation>
    </message>
    <message>
        <source>Nothing is being debugged.</source>
        <translation>当前没有调试任何程序。</translation>
    </message>
</context>
<context>
    <name>warplight::Pane</name>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Nothing is being debugged.</source>
        <translation>当前没有调试任何程序。</translation>
    </message>
    <message>
        <source>The program is running.</source>
        <translation>程序正在运行。</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在启动…</translation>
    </message>
</context>
<context>
    <name>warplight::PastPane</name>
    <message>
        <source>Lines</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Values over time</source>
        <translation>值随时间的变化</translation>
    </message>
    <message>
        <source>Against another thread</source>
        <translation>与另一线程对比</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Variable</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>Same block</source>
        <translation>同一线程块</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>The lines that the thread has run</source>
        <translation>该线程已执行的行</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>值</translation>
    </message>
    <message>
        <source>This launch cannot be replayed. %1</source>
        <translation>这次启动无法重放。%1</translation>
    </message>
    <message>
        <source>The focus is on a host thread. Focus on a GPU thread first.</source>
        <translation>焦点在主机线程上。请先聚焦到 GPU 线程。</translation>
    </message>
    <message>
        <source>Record replays this launch to note each line that the thread runs, and then comes back to this line. A step back does so too.</source>
        <translation>“记录”会重放这次启动，记下该线程执行的每一行，然后回到此行。后退一步也会这样做。</translation>
    </message>
    <message>
        <source>Nothing has been recorded.</source>
        <translation>尚未记录任何内容。</translation>
    </message>
    <message>
        <source>The first %L1 statements are not kept.</source>
        <translation>未保留最初的 %L1 条语句。</translation>
    </message>
    <message>
        <source>Double-click a line to go there. The faint ones are yet to come.</source>
        <translation>双击某行即可前往。浅色的行尚未执行。</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Each lane&apos;s values, up to its end.</source>
        <translation>每个通道直到结束为止的值。</translation>
    </message>
    <message>
        <source>Each value that it has had, and the line that gave it.</source>
        <translation>它有过的每个值，以及赋予该值的行。</translation>
    </message>
    <message>
        <source>Give a thread and a block as one to three numbers with commas between them.</source>
        <translation>线程和线程块请用一到三个以逗号分隔的数字表示。</translation>
    </message>
    <message>
        <source>Type a thread, and press Enter.</source>
        <translation>输入一个线程，然后按回车键。</translation>
    </message>
    <message>
        <source>goes to line %1</source>
        <translation>转到第 %1 行</translation>
    </message>
    <message>
        <source>ends</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>the path</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>After line</source>
        <translation>此行之后</translation>
    </message>
    <message>
        <source>First differs</source>
        <translation>首次不同</translation>
    </message>
    <message>
        <source>Both threads take the same path.</source>
        <translation>两个线程的路径相同。</translation>
    </message>
    <message>
        <source>The values are compared until the paths part.</source>
        <translation>只比较路径分开之前的值。</translation>
    </message>
    <message>
        <source>%1 has not changed in the part that is recorded.</source>
        <translation>%1 在已记录的部分中没有变化。</translation>
    </message>
    <message>
        <source>%1 is an argument of the launch.</source>
        <translation>%1 是这次启动的参数。</translation>
    </message>
    <message>
        <source>All lanes</source>
        <translation>所有通道</translation>
    </message>
    <message>
        <source>Record</source>
        <translation>记录</translation>
    </message>
    <message>
        <source>The record has no values of %1. It holds the local numbers and pointers of this function, the members of its small structures, and the elements of its arrays that you ask for.</source>
        <translation>记录中没有 %1 的值。记录包含此函数的局部数值和指针、其小型结构的成员，以及您所询问的数组元素。</translation>
    </message>
</context>
<context>
    <name>warplight::PastReport</name>
    <message>
        <source>It is not in a kernel.</source>
        <translation>它不在内核中。</translation>
    </message>
    <message>
        <source>The past of this stop cannot be had (%1). %2</source>
        <translation>无法获得这次停止之前的历史（%1）。%2</translation>
    </message>
    <message>
        <source>The thread&apos;s past could not be recorded.</source>
        <translation>无法记录该线程的历史。</translation>
    </message>
    <message>
        <source>No kernel, copy or fill has written it.</source>
        <translation>没有任何内核、复制或填充写入过它。</translation>
    </message>
    <message>
        <source>The writer is not known. %1</source>
        <translation>写入者未知。%1</translation>
    </message>
    <message>
        <source>No value of %1 has been recorded before the stop. --history follows a local number or pointer, a member of a local structure, or an element of a local array with constant indices.</source>
        <translation>停止之前没有记录到 %1 的值。--history 可跟踪局部数值或指针、局部结构的成员，或下标为常量的局部数组元素。</translation>
    </message>
</context>
<context>
    <name>warplight::PickDialog</name>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
</context>
<context>
    <name>warplight::Pipes</name>
    <message>
        <source>Cannot open a pipe for the program: %1.</source>
        <translation>无法为程序打开管道：%1。</translation>
    </message>
</context>
<context>
    <name>warplight::Plot</name>
    <message>
        <source>Plot</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>one element in %1</source>
        <translation>每 %1 个元素取一个</translation>
    </message>
</context>
<context>
    <name>warplight::ProcessesPane</name>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Processes</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>PID</source>
        <translation>PID</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>When the program starts other processes that use CUDA or your code, they are listed here.</source>
        <translation>当程序启动使用 CUDA 或您的代码的其他进程时，它们会列在这里。</translation>
    </message>
    <message>
        <source>%L1 processes</source>
        <translation>%L1 个进程</translation>
    </message>
    <message>
        <source>Acts on the chosen row alone. The toolbar acts on all processes.</source>
        <translation>只作用于所选的行。工具栏作用于所有进程。</translation>
    </message>
    <message>
        <source>Choose a process that is stopped.</source>
        <translation>请选择一个已停止的进程。</translation>
    </message>
    <message>
        <source>Choose a process that has not ended.</source>
        <translation>请选择一个尚未结束的进程。</translation>
    </message>
    <message>
        <source>Further groups of ranks have launched other numbers of them.</source>
        <translation>其他 rank 组启动的数量各不相同。</translation>
    </message>
    <message>
        <source>No further call</source>
        <translation>没有更深的调用</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%2 上的 %1</translation>
    </message>
    <message>
        <source>This run has no debugger. It can only be stopped.</source>
        <translation>此次运行没有调试器，只能停止。</translation>
    </message>
    <message>
        <source>Choose a process that runs.</source>
        <translation>请选择正在运行的进程。</translation>
    </message>
</context>
<context>
    <name>warplight::ProjectDialog</name>
    <message>
        <source>Project Properties</source>
        <translation>项目属性</translation>
    </message>
    <message>
        <source>&amp;Program:</source>
        <translation>程序(&amp;P)：</translation>
    </message>
    <message>
        <source>Built with nvcc -g -G</source>
        <translation>使用 nvcc -g -G 构建</translation>
    </message>
    <message>
        <source>Build %1 with &amp;CMake before each launch</source>
        <translation>每次启动前用 CMake 构建 %1(&amp;C)</translation>
    </message>
    <message>
        <source>Quotes work as in a shell; nothing is expanded</source>
        <translation>引号用法同 shell；不做任何展开</translation>
    </message>
    <message>
        <source>&amp;Arguments:</source>
        <translation>参数(&amp;A)：</translation>
    </message>
    <message>
        <source>&amp;Working directory:</source>
        <translation>工作目录(&amp;W)：</translation>
    </message>
    <message>
        <source>The project&apos;s folder</source>
        <translation>项目所在文件夹</translation>
    </message>
    <message>
        <source>&amp;Input file:</source>
        <translation>输入文件(&amp;I)：</translation>
    </message>
    <message>
        <source>None: type into the Output pane</source>
        <translation>无：在“输出”窗格中输入</translation>
    </message>
    <message>
        <source>&amp;Environment:</source>
        <translation>环境(&amp;E)：</translation>
    </message>
    <message>
        <source>NAME=VALUE, one on each line</source>
        <translation>NAME=VALUE，每行一个</translation>
    </message>
    <message>
        <source>&amp;Source mappings:</source>
        <translation>源码映射(&amp;S)：</translation>
    </message>
    <message>
        <source>/where/it/was/built =&gt; /where/it/is/now</source>
        <translation>/构建时的位置 =&gt; /现在的位置</translation>
    </message>
    <message>
        <source>Break on every kernel &amp;launch</source>
        <translation>每次核函数启动时中断(&amp;L)</translation>
    </message>
    <message>
        <source>Break on CUDA API e&amp;rrors</source>
        <translation>出现 CUDA API 错误时中断(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Follow a forked child, and let its parent go</source>
        <translation>跟随 fork 出的子进程，并放开父进程(&amp;F)</translation>
    </message>
    <message>
        <source>Preload the a&amp;gent, which evaluates conditions on the GPU</source>
        <translation>预加载代理，在 GPU 上求值条件(&amp;G)</translation>
    </message>
    <message>
        <source>Add -G to kernels that &amp;NVRTC compiles, CuPy&apos;s among them</source>
        <translation>为 NVRTC 编译的核函数（包括 CuPy 的）添加 -G(&amp;N)</translation>
    </message>
    <message>
        <source>Off: launches stay asynchronous</source>
        <translation>关闭：启动保持异步</translation>
    </message>
    <message>
        <source>Replay b&amp;udget:</source>
        <translation>重放预算(&amp;U)：</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>编辑…</translation>
    </message>
    <message>
        <source>New…</source>
        <translation>新建…</translation>
    </message>
    <message>
        <source>&amp;Machine:</source>
        <translation>机器(&amp;M)：</translation>
    </message>
    <message>
        <source>Also s&amp;ynchronize:</source>
        <translation>同时同步(&amp;Y)：</translation>
    </message>
    <message>
        <source>Files, folders or patterns such as data/*.bin, one on each line</source>
        <translation>文件、文件夹或 data/*.bin 这样的模式，每行一个</translation>
    </message>
    <message>
        <source>A&amp;bort on synchronize failure</source>
        <translation>同步失败时中止(&amp;B)</translation>
    </message>
    <message>
        <source>This machine</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>%1 (not set up)</source>
        <translation>%1（未设置）</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>浏览…</translation>
    </message>
    <message>
        <source>Choose a Folder</source>
        <translation>选择文件夹</translation>
    </message>
    <message>
        <source>Choose a File</source>
        <translation>选择文件</translation>
    </message>
    <message>
        <source>“%1” in the environment is not NAME=VALUE.</source>
        <translation>环境中的“%1”不是 NAME=VALUE 形式。</translation>
    </message>
    <message>
        <source>The source mapping “%1” is not FROM =&gt; TO.</source>
        <translation>源码映射“%1”不是 FROM =&gt; TO 形式。</translation>
    </message>
    <message>
        <source>Output file:</source>
        <translation>输出文件：</translation>
    </message>
    <message>
        <source>Error file:</source>
        <translation>错误文件：</translation>
    </message>
    <message>
        <source>Also stop on, such as SIGUSR1</source>
        <translation>也在这些信号处停止，如 SIGUSR1</translation>
    </message>
    <message>
        <source>Never stop on, such as SIGHUP</source>
        <translation>从不在这些信号处停止，如 SIGHUP</translation>
    </message>
    <message>
        <source>Signals:</source>
        <translation>信号：</translation>
    </message>
    <message>
        <source>S&amp;top at main</source>
        <translation>在 main 处停止(&amp;T)</translation>
    </message>
    <message>
        <source>Follow free memory</source>
        <translation>随空闲内存调整</translation>
    </message>
    <message>
        <source>Replay budget</source>
        <translation>重放预算</translation>
    </message>
    <message>
        <source> MiB, saved before a launch with a breakpoint</source>
        <translation> MiB，在带断点的启动之前保存</translation>
    </message>
    <message>
        <source>The budget is at least this, and more where the GPU has room.</source>
        <translation>预算至少为此值；GPU 有空间时会更大。</translation>
    </message>
    <message>
        <source>Save every launch that may stop, however slow that is</source>
        <translation>保存每次可能停下的启动，无论多慢</translation>
    </message>
    <message>
        <source>Run at full speed, and attach the debugger only when it is needed</source>
        <translation>全速运行，仅在需要时附加调试器</translation>
    </message>
</context>
<context>
    <name>warplight::ProjectKeeper</name>
    <message>
        <source>Changes stay in this window, and are saved once that is put right.</source>
        <translation>更改保留在此窗口中，问题解决后即会保存。</translation>
    </message>
</context>
<context>
    <name>warplight::RebuildSequence</name>
    <message>
        <source>The program is running. Pause it first.</source>
        <translation>程序正在运行。请先暂停。</translation>
    </message>
    <message>
        <source>%1 The old code stays.</source>
        <translation>%1 仍使用旧代码。</translation>
    </message>
    <message>
        <source>Later launches run the new code. This one cannot be replayed. %1</source>
        <translation>之后的启动将运行新代码。这次启动无法重放。%1</translation>
    </message>
    <message>
        <source>Lines outside the GPU&apos;s functions have changed too. The host&apos;s code stays as it was, until you build the program and restart it.</source>
        <translation>GPU 函数之外的行也有改动。在重新构建并重启程序之前，主机代码保持不变。</translation>
    </message>
    <message>
        <source>The other machine does not have the edit. This works only if the program is sent from this machine, or if both see the same files.</source>
        <translation>另一台机器上没有此修改。只有程序从本机发送，或两台机器看到相同的文件时才能这样做。</translation>
    </message>
</context>
<context>
    <name>warplight::Rebuilds</name>
    <message>
        <source>How Is %1 Compiled?</source>
        <translation>如何编译 %1？</translation>
    </message>
    <message>
        <source>The project file has this command. Read it before it runs for the first time.</source>
        <translation>项目文件中有这条命令。首次运行前请先阅读。</translation>
    </message>
    <message>
        <source>No build was found that compiles this file. Give its nvcc command, with the same include folders and definitions. The project keeps it.</source>
        <translation>未找到编译此文件的构建。请给出它的 nvcc 命令，包含目录和宏定义须相同。项目会保存该命令。</translation>
    </message>
    <message>
        <source>&amp;Command:</source>
        <translation>命令(&amp;C)：</translation>
    </message>
    <message>
        <source>&amp;In the folder:</source>
        <translation>所在文件夹(&amp;I)：</translation>
    </message>
</context>
<context>
    <name>warplight::RecordingMap</name>
    <message>
        <source>Values across the grid</source>
        <translation>整个网格的数值</translation>
    </message>
    <message>
        <source>Block %1, thread %2: %3</source>
        <translation>线程块 %1，线程 %2：%3</translation>
    </message>
    <message>
        <source>never got there</source>
        <translation>未到达</translation>
    </message>
</context>
<context>
    <name>warplight::RegistersPane</name>
    <message>
        <source>Registers</source>
        <translation>寄存器</translation>
    </message>
    <message>
        <source>Register</source>
        <translation>寄存器</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>True in lanes</source>
        <translation>为真的通道</translation>
    </message>
</context>
<context>
    <name>warplight::RemoteClient</name>
    <message>
        <source>Connecting to %1</source>
        <translation>正在连接 %1</translation>
    </message>
    <message>
        <source>Debugging has ended.</source>
        <translation>调试已结束。</translation>
    </message>
    <message>
        <source>Another dump is still on its way.</source>
        <translation>另一个转储仍在传输中。</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>The files could not be synchronized. %1</source>
        <translation>无法同步文件。%1</translation>
    </message>
    <message>
        <source>Copying the monitor to %1</source>
        <translation>正在将监视器复制到 %1</translation>
    </message>
</context>
<context>
    <name>warplight::Report</name>
    <message>
        <source>The debugger has stopped answering.</source>
        <translation>调试器已停止响应。</translation>
    </message>
    <message>
        <source>The breakpoint at %1 cannot be set. %2</source>
        <translation>无法设置 %1 处的断点。%2</translation>
    </message>
    <message>
        <source>Nothing can be recorded at this stop (%1). %2</source>
        <translation>此次停止（%1）无法记录任何内容。%2</translation>
    </message>
    <message>
        <source>Nothing was recorded. %1</source>
        <translation>没有记录任何内容。%1</translation>
    </message>
    <message>
        <source>Name its build&apos;s compile_commands.json with --compile-commands.</source>
        <translation>请用 --compile-commands 指定其构建的 compile_commands.json。</translation>
    </message>
    <message>
        <source>The program has ended without a stop. %1</source>
        <translation>程序已结束，没有停下过。%1</translation>
    </message>
    <message>
        <source>No kernel of a rebuilt file has been launched.</source>
        <translation>重新编译的文件中没有任何内核被启动。</translation>
    </message>
    <message>
        <source>%L1 bytes of the program&apos;s output did not fit through the connection.</source>
        <translation>程序输出中有 %L1 字节未能通过连接传送。</translation>
    </message>
    <message>
        <source>Still running after %1</source>
        <translation>收到 %1 后仍在运行</translation>
    </message>
    <message>
        <source>Ended after the saved launch</source>
        <translation>已在保存的启动之后结束</translation>
    </message>
</context>
<context>
    <name>warplight::RunSearch</name>
    <message>
        <source>Runs can be compared only on this machine. Save one there, and bring its file here.</source>
        <translation>只能在本机比较运行。请在那边保存一次运行，并把文件取到本机。</translation>
    </message>
    <message>
        <source>Taking the fingerprints of the first run</source>
        <translation>正在采集第一次运行的指纹</translation>
    </message>
    <message>
        <source>Taking the fingerprints of the second run</source>
        <translation>正在采集第二次运行的指纹</translation>
    </message>
    <message>
        <source>Comparing the runs</source>
        <translation>正在比较两次运行</translation>
    </message>
    <message>
        <source>The second run was shaken. Unless plain runs differ too, this comes from unwritten memory or from a race.</source>
        <translation>第二次运行经过了扰动。除非普通运行也有差异，否则原因是未写入的内存或竞争。</translation>
    </message>
    <message>
        <source>Running the program again, to fetch the result that differs</source>
        <translation>正在重新运行程序，以取回有差异的结果</translation>
    </message>
    <message>
        <source>Its elements are not known, since further runs have not shown the same difference.</source>
        <translation>不知道是哪些元素，因为后续运行没有出现同样的差异。</translation>
    </message>
    <message>
        <source>Its elements are not known, since a file has only fingerprints.</source>
        <translation>不知道是哪些元素，因为文件中只有指纹。</translation>
    </message>
    <message>
        <source>Running the program again, to find the writer</source>
        <translation>正在重新运行程序，以查找写入者</translation>
    </message>
    <message>
        <source>Taking the fingerprints of the run</source>
        <translation>正在采集该次运行的指纹</translation>
    </message>
</context>
<context>
    <name>warplight::RunsPane</name>
    <message>
        <source>The same run again</source>
        <translation>再运行一次</translation>
    </message>
    <message>
        <source>The same run, shaken</source>
        <translation>再运行一次并扰动</translation>
    </message>
    <message>
        <source>Another build…</source>
        <translation>另一个构建…</translation>
    </message>
    <message>
        <source>A saved run…</source>
        <translation>已保存的运行…</translation>
    </message>
    <message>
        <source>What to compare with</source>
        <translation>比较对象</translation>
    </message>
    <message>
        <source>Tolerances</source>
        <translation>容差</translation>
    </message>
    <message>
        <source>Relative distances that count as rounding, such as float=1e-4,half=0.01.</source>
        <translation>视为舍入的相对距离，例如 float=1e-4,half=0.01。</translation>
    </message>
    <message>
        <source>How the relative error grows from the run&apos;s start to its end</source>
        <translation>相对误差从运行开始到结束的增长情况</translation>
    </message>
    <message>
        <source>The search was cancelled.</source>
        <translation>搜索已取消。</translation>
    </message>
    <message>
        <source>This finds the first launch that gives other results in two runs of your program.</source>
        <translation>此功能查找程序的两次运行中第一个结果不同的启动。</translation>
    </message>
    <message>
        <source>No program has been chosen.</source>
        <translation>尚未选择程序。</translation>
    </message>
    <message>
        <source>The Other Build of the Program</source>
        <translation>程序的另一个构建</translation>
    </message>
    <message>
        <source>Open a Saved Run</source>
        <translation>打开已保存的运行</translation>
    </message>
    <message>
        <source>Saved runs (*.%1);;All files (*)</source>
        <translation>已保存的运行 (*.%1);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Another command…</source>
        <translation>另一条命令…</translation>
    </message>
    <message>
        <source>Runs the program, and keeps its fingerprints in a file for a later comparison</source>
        <translation>运行程序，并将其指纹保存到文件中，供以后比较</translation>
    </message>
    <message>
        <source>The run&apos;s fingerprints are in %1.</source>
        <translation>该次运行的指纹已保存在 %1 中。</translation>
    </message>
    <message>
        <source>Compare Runs</source>
        <translation>比较运行</translation>
    </message>
    <message>
        <source>The other program and its arguments. It runs in the project&apos;s folder and environment:</source>
        <translation>另一个程序及其参数。它在项目的文件夹和环境中运行：</translation>
    </message>
    <message>
        <source>To save a run on another machine, use --save-run.</source>
        <translation>要在另一台机器上保存运行，请使用 --save-run。</translation>
    </message>
    <message>
        <source>Save a Run</source>
        <translation>保存运行</translation>
    </message>
    <message>
        <source>Save a Run…</source>
        <translation>保存运行…</translation>
    </message>
</context>
<context>
    <name>warplight::SavedLaunchPane</name>
    <message>
        <source>Saved Launch</source>
        <translation>已保存的启动</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Choose File → Open a Saved Launch, to see its arguments and buffers here.</source>
        <translation>选择“文件 → 打开已保存的启动”，即可在此查看其参数和缓冲区。</translation>
    </message>
    <message>
        <source>Launch %1 of %2, with %3 blocks of %4 threads, saved on sm_%5. Double-click a row to see it.</source>
        <translation>%2 的第 %1 次启动，%3 个块，每块 %4 个线程，保存于 sm_%5。双击一行即可查看。</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Buffers</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>Launched from</source>
        <translation>启动自</translation>
    </message>
    <message>
        <source>Sources</source>
        <translation>源文件</translation>
    </message>
</context>
<context>
    <name>warplight::SeriesPlot</name>
    <message>
        <source>Plot of the values</source>
        <translation>值的曲线图</translation>
    </message>
</context>
<context>
    <name>warplight::Server</name>
    <message>
        <source>Debugging has ended.</source>
        <translation>调试已结束。</translation>
    </message>
    <message>
        <source>The program has moved on.</source>
        <translation>程序已继续执行。</translation>
    </message>
    <message>
        <source>Nothing is being debugged.</source>
        <translation>当前没有调试任何程序。</translation>
    </message>
    <message>
        <source>Cannot make a temporary folder: %1.</source>
        <translation>无法创建临时文件夹：%1。</translation>
    </message>
    <message>
        <source>Nothing handles command %1. This is a fault in Warplight.</source>
        <translation>命令 %1 无人处理。这是 Warplight 的缺陷。</translation>
    </message>
    <message>
        <source>Double-click a rank in the Processes pane to look at it.</source>
        <translation>在“进程”窗格中双击某个 rank 以查看它。</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Connecting to %1</source>
        <translation>正在连接 %1</translation>
    </message>
</context>
<context>
    <name>warplight::Session</name>
    <message>
        <source>Debugging has moved to another machine.</source>
        <translation>调试已转到另一台机器。</translation>
    </message>
    <message>
        <source>The program has moved on.</source>
        <translation>程序已继续执行。</translation>
    </message>
</context>
<context>
    <name>warplight::SettingsDialog</name>
    <message>
        <source>Show &amp;values at the ends of source lines</source>
        <translation>在源代码行末显示值(&amp;V)</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>As the desktop</source>
        <translation>跟随桌面</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>&amp;Theme:</source>
        <translation>主题(&amp;T)：</translation>
    </message>
    <message>
        <source>&amp;Language:</source>
        <translation>语言(&amp;L)：</translation>
    </message>
    <message>
        <source>Another language takes effect when Warplight is next started.</source>
        <translation>更改的语言将在下次启动 Warplight 时生效。</translation>
    </message>
    <message>
        <source>The editor&apos;s command, with {file} and {line}:</source>
        <translation>编辑器的命令，可包含 {file} 和 {line}：</translation>
    </message>
    <message>
        <source>&amp;Editor:</source>
        <translation>编辑器(&amp;E)：</translation>
    </message>
    <message>
        <source>The usual one</source>
        <translation>默认字体</translation>
    </message>
    <message>
        <source>&amp;Font for code:</source>
        <translation>代码字体(&amp;F)：</translation>
    </message>
    <message>
        <source> points</source>
        <translation> 磅</translation>
    </message>
    <message>
        <source>&amp;Size:</source>
        <translation>大小(&amp;S)：</translation>
    </message>
</context>
<context>
    <name>warplight::SideRun</name>
    <message>
        <source>Warplight has not started this process, so it cannot run it again.</source>
        <translation>该进程不是由 Warplight 启动的，因此无法重新运行。</translation>
    </message>
    <message>
        <source>Running the program again</source>
        <translation>正在重新运行程序</translation>
    </message>
</context>
<context>
    <name>warplight::SortedList</name>
    <message>
        <source>Sort by %1</source>
        <translation>按%1排序</translation>
    </message>
</context>
<context>
    <name>warplight::SourceEditor</name>
    <message>
        <source>Source of %1</source>
        <translation>%1 的源码</translation>
    </message>
    <message>
        <source>GPU threads on this line: %1</source>
        <translation>此行的 GPU 线程：%1</translation>
    </message>
    <message>
        <source>&amp;Edit Breakpoint…</source>
        <translation>编辑断点(&amp;E)…</translation>
    </message>
    <message>
        <source>Conditional Br&amp;eakpoint…</source>
        <translation>条件断点(&amp;E)…</translation>
    </message>
    <message>
        <source>Run to &amp;Here</source>
        <translation>运行到此处(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>Set &amp;Next Statement</source>
        <translation>设置下一条语句(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Copy Line</source>
        <translation>复制行(&amp;C)</translation>
    </message>
</context>
<context>
    <name>warplight::SourceTabs</name>
    <message>
        <source>%1 has no source lines. Choose a frame in the Call Stack, or see the Disassembly.</source>
        <translation>%1 没有源码行。请在调用栈中选择一帧，或查看反汇编。</translation>
    </message>
    <message>
        <source>%1 is newer than the program, so its lines may not match. Rebuild the program.</source>
        <translation>%1 比程序新，行号可能不匹配。请重新构建程序。</translation>
    </message>
    <message>
        <source>If it has moved, say where: files beside it are then found too.</source>
        <translation>如果它已移动，请指明位置：其旁边的文件也会随之找到。</translation>
    </message>
    <message>
        <source>Locate…</source>
        <translation>定位…</translation>
    </message>
    <message>
        <source>Where is %1?</source>
        <translation>%1 在哪里？</translation>
    </message>
    <message>
        <source>No source is open. Ctrl+O opens a file, in which a click beside a line sets a breakpoint.</source>
        <translation>未打开源文件。按 Ctrl+O 打开文件，在某行旁边单击即可设置断点。</translation>
    </message>
    <message>
        <source>Choose an Encoding</source>
        <translation>选择编码</translation>
    </message>
    <message>
        <source>Choose Encoding…</source>
        <translation>选择编码…</translation>
    </message>
    <message>
        <source>%1 is not UTF-8, so some of its characters cannot be shown.</source>
        <translation>%1 不是 UTF-8，因此部分字符无法显示。</translation>
    </message>
    <message>
        <source>%1 is read as %2.</source>
        <translation>%1 按 %2 读取。</translation>
    </message>
    <message>
        <source>These are the values from the record, just before the line with the cursor.</source>
        <translation>这些是记录中光标所在行执行之前的值。</translation>
    </message>
    <message>
        <source>%1 is newer than the program, so its rebuilt kernels may differ from the program&apos;s own.</source>
        <translation>%1 比程序更新，因此其重新编译的内核可能与程序原有的不同。</translation>
    </message>
</context>
<context>
    <name>warplight::SourcesPane</name>
    <message>
        <source>Search in files</source>
        <translation>在文件中搜索</translation>
    </message>
    <message>
        <source>Source files</source>
        <translation>源文件</translation>
    </message>
    <message>
        <source>The program names no source files. Build it with -g.</source>
        <translation>程序未记录任何源文件。请使用 -g 构建。</translation>
    </message>
    <message>
        <source>The program&apos;s source files are listed here once it has stopped. F10 stops it at main.</source>
        <translation>程序停止后，这里会列出它的源文件。按 F10 可使其停在 main 处。</translation>
    </message>
</context>
<context>
    <name>warplight::StackPane</name>
    <message>
        <source>Call stack</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>Function</source>
        <translation>函数</translation>
    </message>
    <message>
        <source>Location</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>The host&apos;s stack at the time of the launch. Its variables are no longer known.</source>
        <translation>启动时主机的调用栈。其变量已无法得知。</translation>
    </message>
    <message>
        <source>GPU block %1, thread %2</source>
        <translation>GPU 线程块 %1，线程 %2</translation>
    </message>
    <message>
        <source>Host thread %1  %2</source>
        <translation>主机线程 %1  %2</translation>
    </message>
    <message>
        <source>Library frames</source>
        <translation>库的栈帧</translation>
    </message>
    <message>
        <source>Only the innermost %1 frames are shown.</source>
        <translation>只显示最内层的 %1 帧。</translation>
    </message>
    <message>
        <source>Python</source>
        <translation>Python</translation>
    </message>
    <message>
        <source>%1 host threads</source>
        <translation>%1 个主机线程</translation>
    </message>
    <message>
        <source>The Python code that this thread is running.</source>
        <translation>此线程正在运行的 Python 代码。</translation>
    </message>
</context>
<context>
    <name>warplight::StartPage</name>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>Demos</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>Debug host and GPU code in one window. Demos run live on a GPU, and from a core dump without one.</source>
        <translation>在一个窗口中调试主机和 GPU 代码。有 GPU 时演示实时运行，没有时从核心转储打开。</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>最近使用</translation>
    </message>
    <message>
        <source>Programs and projects that you debug appear here.</source>
        <translation>您调试过的程序和项目会显示在这里。</translation>
    </message>
</context>
<context>
    <name>warplight::StatusLine</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>On %1</source>
        <translation>在 %1 上</translation>
    </message>
    <message>
        <source>Cancel Debug Startup</source>
        <translation>取消调试启动</translation>
    </message>
    <message>
        <source>Pauses the program</source>
        <translation>暂停程序</translation>
    </message>
    <message>
        <source>Stops debugging</source>
        <translation>停止调试</translation>
    </message>
    <message>
        <source>Not debugging</source>
        <translation>未在调试</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在启动…</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>Running · %1</source>
        <translation>运行中 · %1</translation>
    </message>
    <message>
        <source>%1, block %2, thread %3</source>
        <translation>%1，线程块 %2，线程 %3</translation>
    </message>
    <message>
        <source>host thread %1</source>
        <translation>主机线程 %1</translation>
    </message>
    <message>
        <source>A step moves warp %1; calls and barriers let others run</source>
        <translation>单步会移动线程束 %1；调用和屏障会让其他线程束运行</translation>
    </message>
    <message>
        <source>Edited code is running</source>
        <translation>正在运行已修改的代码</translation>
    </message>
    <message>
        <source>Debug → What Moves on the GPU changes this.</source>
        <translation>可在“调试 → GPU 上哪些线程运行”中更改。</translation>
    </message>
    <message>
        <source>Only warp %1 moves; the rest is frozen</source>
        <translation>仅线程束 %1 运行，其余已冻结</translation>
    </message>
    <message>
        <source>Only this block moves; the rest is frozen</source>
        <translation>仅此块运行，其余已冻结</translation>
    </message>
    <message>
        <source>Everything moves, in a step too</source>
        <translation>全部运行，单步时也如此</translation>
    </message>
    <message>
        <source>%1, program %2</source>
        <translation>%1，程序 %2</translation>
    </message>
    <message>
        <source>A step moves this program</source>
        <translation>单步会移动此程序</translation>
    </message>
</context>
<context>
    <name>warplight::SyncSender</name>
    <message>
        <source>More than %L1 files are listed.</source>
        <translation>列出的文件超过 %L1 个。</translation>
    </message>
    <message>
        <source>Nothing matches “%1” in %2.</source>
        <translation>%2 中没有与“%1”匹配的内容。</translation>
    </message>
    <message numerus="yes">
        <source>Comparing %n file(s)</source>
        <translation>
            <numerusform>正在比较 %n 个文件</numerusform>
        </translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>无法读取 %1：%2。</translation>
    </message>
    <message>
        <source>%1 changed while it was being sent.</source>
        <translation>%1 在发送过程中发生了改变。</translation>
    </message>
    <message>
        <source>Sending %1: %2 of %3</source>
        <translation>正在发送 %1：%2 / %3</translation>
    </message>
</context>
<context>
    <name>warplight::TensorsPane</name>
    <message>
        <source>Tensors</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>Probably launch %1, of %2 from %3.</source>
        <translation>可能是启动 %1：%2，来自 %3。</translation>
    </message>
    <message>
        <source>Launch %1, of %2 from %3.</source>
        <translation>启动 %1：%2，来自 %3。</translation>
    </message>
    <message>
        <source>Not contiguous: %1.</source>
        <translation>不连续：%1。</translation>
    </message>
    <message>
        <source>Python has gone on, so other tensors may have this memory by now.</source>
        <translation>Python 已继续运行，这块内存现在可能属于其他张量。</translation>
    </message>
    <message>
        <source>Further pointers that are not listed: %L1.</source>
        <translation>未列出的其他指针：%L1。</translation>
    </message>
    <message>
        <source>The kernel was given %1.</source>
        <translation>传给核函数的是 %1。</translation>
    </message>
    <message>
        <source>That pointer lies within a structure, where it may be left over from an earlier launch.</source>
        <translation>该指针位于结构体内，可能是先前启动遗留的。</translation>
    </message>
    <message>
        <source>No variable was found for it. It may be a temporary, or its function may have returned.</source>
        <translation>未找到对应的变量。它可能是临时值，或其函数已经返回。</translation>
    </message>
    <message>
        <source>%1 is a variable of %2.</source>
        <translation>%1 是 %2 的变量。</translation>
    </message>
    <message>
        <source>Several variables hold this memory, and it is not known which of them was passed.</source>
        <translation>多个变量持有这块内存，不知道传入的是哪一个。</translation>
    </message>
    <message>
        <source>It is not contiguous. A kernel that is not also given its strides reads the wrong elements.</source>
        <translation>它不连续。若核函数没有同时得到其步长，就会读错元素。</translation>
    </message>
    <message>
        <source>within %1</source>
        <translation>%1 内</translation>
    </message>
    <message>
        <source>none found</source>
        <translation>未找到</translation>
    </message>
    <message>
        <source>%1, at element %2</source>
        <translation>%1，元素 %2 处</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>None of its arguments points into GPU memory.</source>
        <translation>其参数都不指向 GPU 内存。</translation>
    </message>
    <message>
        <source>Variable</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>Argument</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Strides</source>
        <translation>步长</translation>
    </message>
    <message>
        <source>Range now</source>
        <translation>当前范围</translation>
    </message>
    <message>
        <source>Without a variable, the type and shape of this memory are not known.</source>
        <translation>没有变量，就无法得知这块内存的类型和形状。</translation>
    </message>
    <message>
        <source>%1 cannot be drawn as one table of plain numbers.</source>
        <translation>%1 无法绘制为一张普通数字表。</translation>
    </message>
    <message>
        <source>not read</source>
        <translation>未读取</translation>
    </message>
</context>
<context>
    <name>warplight::Terminal</name>
    <message>
        <source>Cannot open a terminal for the program: %1.</source>
        <translation>无法为程序打开终端：%1。</translation>
    </message>
</context>
<context>
    <name>warplight::TextPane</name>
    <message>
        <source>
[Output came too fast to keep. The newest follows.]
</source>
        <translation>
[输出过快，无法全部保留。以下是最新内容。]
</translation>
    </message>
</context>
<context>
    <name>warplight::TimelinePane</name>
    <message>
        <source>Choose Debug → Run with Trace to see kernels and copies on a timeline.</source>
        <translation>选择“调试 → 跟踪运行”，即可在时间线上查看核函数和复制操作。</translation>
    </message>
    <message>
        <source>The timeline appears when the program ends, or when you stop it.</source>
        <translation>程序结束或被停止后将显示时间线。</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>The program did nothing on the GPU.</source>
        <translation>程序没有在 GPU 上执行任何操作。</translation>
    </message>
    <message>
        <source>The first %L1 of %L2 events.</source>
        <translation>共 %L2 个事件中的前 %L1 个。</translation>
    </message>
    <message>
        <source>Events: %L1.</source>
        <translation>事件：%L1。</translation>
    </message>
    <message>
        <source>The wheel zooms. Double-click a kernel to debug that launch.</source>
        <translation>滚轮可缩放。双击核函数即可调试该次启动。</translation>
    </message>
    <message>
        <source>The last %L1 of %L2 events.</source>
        <translation>共 %L2 个事件中的最后 %L1 个。</translation>
    </message>
    <message>
        <source>They stand in the order of the calls. An arrow is a wait, and a dashed line a race.</source>
        <translation>它们按调用顺序排列。箭头表示等待，虚线表示竞争。</translation>
    </message>
</context>
<context>
    <name>warplight::TimelineView</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>%1 returned %2</source>
        <translation>%1 返回了 %2</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>%1, launch %2</source>
        <translation>%1，第 %2 次启动</translation>
    </message>
    <message>
        <source>%1, in a graph</source>
        <translation>%1，位于图中</translation>
    </message>
    <message>
        <source>%1: it failed, was captured into a graph, or had not been timed when the program ended</source>
        <translation>%1：失败、被捕获到图中，或在程序结束时尚未计时</translation>
    </message>
    <message>
        <source>%1: %2, at %3</source>
        <translation>%1：%2，开始于 %3</translation>
    </message>
    <message>
        <source>%1: it races with %2</source>
        <translation>%1：与 %2 竞争</translation>
    </message>
    <message>
        <source>A wait for %1</source>
        <translation>等待 %1</translation>
    </message>
</context>
<context>
    <name>warplight::Tr</name>
    <message>
        <source>Debugs host and GPU code of a CUDA program in one window.</source>
        <translation>在一个窗口中调试 CUDA 程序的主机和 GPU 代码。</translation>
    </message>
    <message>
        <source>The program to debug, and its arguments.</source>
        <translation>要调试的程序及其参数。</translation>
    </message>
    <message>
        <source>Show this help.</source>
        <translation>显示此帮助。</translation>
    </message>
    <message>
        <source>Show the version.</source>
        <translation>显示版本。</translation>
    </message>
    <message>
        <source>Attach to a running process.</source>
        <translation>附加到正在运行的进程。</translation>
    </message>
    <message>
        <source>Open a GPU or host core dump. Give it twice for one of each.</source>
        <translation>打开 GPU 或主机核心转储。给出两次可各打开一个。</translation>
    </message>
    <message>
        <source>Open a project, or the first entry of a launch.json.</source>
        <translation>打开项目，或 launch.json 的第一项。</translation>
    </message>
    <message>
        <source>Break at &apos;FILE:LINE [if CONDITION]&apos; or at a function. Repeatable.</source>
        <translation>在 &apos;FILE:LINE [if CONDITION]&apos; 或函数处中断。可重复。</translation>
    </message>
    <message>
        <source>Watch an expression. Repeatable.</source>
        <translation>监视表达式。可重复。</translation>
    </message>
    <message>
        <source>Focus on this block at the stop.</source>
        <translation>停止时聚焦到此线程块。</translation>
    </message>
    <message>
        <source>Focus on this thread at the stop.</source>
        <translation>停止时聚焦到此线程。</translation>
    </message>
    <message>
        <source>Look here for sources that have moved. Repeatable.</source>
        <translation>在此处查找已移动的源码。可重复。</translation>
    </message>
    <message>
        <source>The cuda-gdb or gdb to use.</source>
        <translation>要使用的 cuda-gdb 或 gdb。</translation>
    </message>
    <message>
        <source>Debug on ssh://[USER@]HOST[:PORT], or through the monitor that listens at HOST[:PORT].</source>
        <translation>在 ssh://[USER@]HOST[:PORT] 上调试，或通过在 HOST[:PORT] 监听的监视器调试。</translation>
    </message>
    <message>
        <source>Debug through a command such as &apos;docker exec -i box&apos;.</source>
        <translation>通过 &apos;docker exec -i box&apos; 这样的命令调试。</translation>
    </message>
    <message>
        <source>The key of a listening monitor.</source>
        <translation>正在监听的监视器的密钥。</translation>
    </message>
    <message>
        <source>The monitor&apos;s path on the other machine.</source>
        <translation>监视器在另一台机器上的路径。</translation>
    </message>
    <message>
        <source>Copy the monitor to the other machine, and end.</source>
        <translation>将监视器复制到另一台机器，然后结束。</translation>
    </message>
    <message>
        <source>Send these files there too. Repeatable.</source>
        <translation>同时发送这些文件。可重复。</translation>
    </message>
    <message>
        <source>Send nothing: both machines see the same files.</source>
        <translation>不发送任何内容：两台机器看到相同的文件。</translation>
    </message>
    <message>
        <source>Preload nothing into the program. Conditions in kernels are then slow.</source>
        <translation>不向程序预加载任何内容。核函数中的条件会因此变慢。</translation>
    </message>
    <message>
        <source>Add -G to kernels that NVRTC compiles, CuPy&apos;s among them.</source>
        <translation>为 NVRTC 编译的核函数（包括 CuPy 的）添加 -G。</translation>
    </message>
    <message>
        <source>Run at full speed without the debugger, and record kernels, copies and failed calls.</source>
        <translation>不用调试器全速运行，并记录核函数、复制和失败的调用。</translation>
    </message>
    <message>
        <source>Without a window: record an expression for every thread of the first launch that comes to the line.</source>
        <translation>不显示窗口：为首个到达该行的启动中的每个线程记录表达式。</translation>
    </message>
    <message>
        <source>Where those values go.</source>
        <translation>这些数值的保存位置。</translation>
    </message>
    <message>
        <source>In a loop: which of a thread&apos;s arrivals at the line.</source>
        <translation>在循环中：线程第几次到达该行。</translation>
    </message>
    <message>
        <source>Only these flat block numbers.</source>
        <translation>仅限这些线性线程块编号。</translation>
    </message>
    <message>
        <source>Run the program with the agent and no debugger, to attach later.</source>
        <translation>带代理但不带调试器运行程序，以便稍后附加。</translation>
    </message>
    <message>
        <source>Without a window: run to the first stop, print it, and end.</source>
        <translation>不显示窗口：运行到第一次停止，打印后结束。</translation>
    </message>
    <message>
        <source>Save the window once the first stop fills it, and end.</source>
        <translation>第一次停止填满窗口后保存窗口，然后结束。</translation>
    </message>
    <message>
        <source>Check the debugger, driver, GPU and attach rights.</source>
        <translation>检查调试器、驱动、GPU 和附加权限。</translation>
    </message>
    <message>
        <source>--%1 takes X[,Y[,Z]], not “%2”.</source>
        <translation>--%1 需要 X[,Y[,Z]]，而不是“%2”。</translation>
    </message>
    <message>
        <source>Cannot import %1. %2</source>
        <translation>无法导入 %1。%2</translation>
    </message>
    <message>
        <source>Give only one of --remote and --remote-command.</source>
        <translation>--remote 和 --remote-command 只能给出一个。</translation>
    </message>
    <message>
        <source>Name the other machine with --remote or --remote-command.</source>
        <translation>请用 --remote 或 --remote-command 指明另一台机器。</translation>
    </message>
    <message>
        <source>Until then, this machine is used.</source>
        <translation>在此之前将使用本机。</translation>
    </message>
    <message>
        <source>Name one thing to debug: a program, --attach, --core or --project.</source>
        <translation>请只指定一个调试对象：程序、--attach、--core 或 --project。</translation>
    </message>
    <message>
        <source>--attach takes a process number, not “%1”.</source>
        <translation>--attach 需要进程号，而不是“%1”。</translation>
    </message>
    <message>
        <source>--trace needs a program after --, or --project.</source>
        <translation>--trace 需要 -- 之后的程序，或 --project。</translation>
    </message>
    <message>
        <source>--record and --record-to go together.</source>
        <translation>--record 和 --record-to 必须同时使用。</translation>
    </message>
    <message>
        <source>--record takes &apos;FILE:LINE EXPRESSION&apos;, not “%1”.</source>
        <translation>--record 需要 &apos;FILE:LINE EXPRESSION&apos;，而不是“%1”。</translation>
    </message>
    <message>
        <source>--record-pass takes “first”, “last” or a number from 1, not “%1”.</source>
        <translation>--record-pass 需要“first”、“last”或从 1 起的数字，而不是“%1”。</translation>
    </message>
    <message>
        <source>--record-blocks takes FIRST-LAST, not “%1”.</source>
        <translation>--record-blocks 需要 FIRST-LAST，而不是“%1”。</translation>
    </message>
    <message>
        <source>--record needs a program that runs under the debugger.</source>
        <translation>--record 需要在调试器下运行的程序。</translation>
    </message>
    <message>
        <source>Cannot write to %1.</source>
        <translation>无法写入 %1。</translation>
    </message>
    <message>
        <source>The source directory %1 does not exist.</source>
        <translation>源码目录 %1 不存在。</translation>
    </message>
    <message>
        <source>Give only one of --report, --screenshot and --doctor.</source>
        <translation>--report、--screenshot 和 --doctor 只能给出一个。</translation>
    </message>
    <message>
        <source>--report needs something to debug: a program after --, --attach, --core or --project.</source>
        <translation>--report 需要调试对象：-- 之后的程序、--attach、--core 或 --project。</translation>
    </message>
    <message>
        <source>--standby takes a program after --, and no other option.</source>
        <translation>--standby 需要 -- 之后的程序，且不能带其他选项。</translation>
    </message>
    <message>
        <source>Choose a Target</source>
        <translation>选择目标</translation>
    </message>
    <message>
        <source>Running CMake…</source>
        <translation>正在运行 CMake…</translation>
    </message>
    <message>
        <source>Cannot run %1: %2.</source>
        <translation>无法运行 %1：%2。</translation>
    </message>
    <message>
        <source>%1 failed: %2</source>
        <translation>%1 失败：%2</translation>
    </message>
    <message>
        <source>Choose the Folder That You Open in VS Code</source>
        <translation>选择您在 VS Code 中打开的文件夹</translation>
    </message>
    <message>
        <source>Choose a Configuration</source>
        <translation>选择配置</translation>
    </message>
    <message>
        <source>ssh asks</source>
        <translation>ssh 询问</translation>
    </message>
    <message>
        <source>There is no display. Set DISPLAY, or use --report.</source>
        <translation>没有显示器。请设置 DISPLAY，或使用 --report。</translation>
    </message>
    <message>
        <source>Go to File</source>
        <translation>转到文件</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Open in Editor</source>
        <translation>在编辑器中打开</translation>
    </message>
    <message>
        <source>The editor&apos;s command, with {file} and {line}:</source>
        <translation>编辑器的命令，含 {file} 和 {line}：</translation>
    </message>
    <message>
        <source>%1 at %2:%3</source>
        <translation>%1，位于 %2:%3</translation>
    </message>
    <message>
        <source>lanes: %1</source>
        <translation>通道：%1</translation>
    </message>
    <message>
        <source>Focus: %1, block %2, thread %3
</source>
        <translation>焦点：%1，线程块 %2，线程 %3
</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>诊断结果</translation>
    </message>
    <message>
        <source>Call stack</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>Recording</source>
        <translation>记录</translation>
    </message>
    <message>
        <source>Launched from</source>
        <translation>启动自</translation>
    </message>
    <message>
        <source>Trace: start and duration in µs</source>
        <translation>跟踪：开始时间和时长（µs）</translation>
    </message>
    <message>
        <source>Locals</source>
        <translation>局部变量</translation>
    </message>
    <message>
        <source>Watches</source>
        <translation>监视</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>%1: grid %2, block %3, resident blocks: %4</source>
        <translation>%1：网格 %2，线程块 %3，驻留线程块：%4</translation>
    </message>
    <message>
        <source>Threads by line</source>
        <translation>按行统计的线程</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>In the arguments, the %1 at column %2 is not closed.</source>
        <translation>参数中第 %2 列的 %1 没有闭合。</translation>
    </message>
    <message>
        <source>“%1” has no condition after “if”.</source>
        <translation>“%1”的“if”之后没有条件。</translation>
    </message>
    <message>
        <source>“%1” needs a line number of 1 or more after the colon.</source>
        <translation>“%1”的冒号之后需要不小于 1 的行号。</translation>
    </message>
    <message>
        <source>“%1” is neither FILE:LINE nor a function.</source>
        <translation>“%1”既不是 FILE:LINE，也不是函数。</translation>
    </message>
    <message>
        <source>“%1” is not a number that %2 can hold.</source>
        <translation>“%1”不是 %2 能容纳的数。</translation>
    </message>
    <message>
        <source>It has no executable target.</source>
        <translation>其中没有可执行目标。</translation>
    </message>
    <message>
        <source>error %1</source>
        <translation>错误 %1</translation>
    </message>
    <message>
        <source>It is larger than %1 MiB.</source>
        <translation>它大于 %1 MiB。</translation>
    </message>
    <message>
        <source>It is not UTF-8 text.</source>
        <translation>它不是 UTF-8 文本。</translation>
    </message>
    <message>
        <source>Line %1 is not JSON: %2.</source>
        <translation>第 %1 行不是 JSON：%2。</translation>
    </message>
    <message>
        <source>It attaches. Use File → Attach to a Process.</source>
        <translation>该项用于附加。请使用“文件 → 附加到进程”。</translation>
    </message>
    <message>
        <source>It has no “program”.</source>
        <translation>该项没有“program”。</translation>
    </message>
    <message>
        <source>It uses %1, which only VS Code can fill in.</source>
        <translation>该项使用了 %1，只有 VS Code 能填入。</translation>
    </message>
    <message>
        <source>“%1” must be %2.</source>
        <translation>“%1”必须是%2。</translation>
    </message>
    <message>
        <source>a string</source>
        <translation>字符串</translation>
    </message>
    <message>
        <source>The command is empty.</source>
        <translation>命令为空。</translation>
    </message>
    <message>
        <source>“%1” is neither ssh://[USER@]HOST[:PORT] nor HOST[:PORT].</source>
        <translation>“%1”既不是 ssh://[USER@]HOST[:PORT]，也不是 HOST[:PORT]。</translation>
    </message>
    <message>
        <source>There is no connection named “%1”. Add it in the project&apos;s properties.</source>
        <translation>没有名为“%1”的连接。请在项目属性中添加。</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true 或 false</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>a whole number of %1 or more</source>
        <translation>不小于 %1 的整数</translation>
    </message>
    <message>
        <source>coordinates such as &quot;1,0,0&quot;</source>
        <translation>&quot;1,0,0&quot; 这样的坐标</translation>
    </message>
    <message>
        <source>an object</source>
        <translation>对象</translation>
    </message>
    <message>
        <source>a list of strings</source>
        <translation>字符串列表</translation>
    </message>
    <message>
        <source>a list of objects</source>
        <translation>对象列表</translation>
    </message>
    <message>
        <source>Each breakpoint needs “file” and “line”, or “function”, or “data”.</source>
        <translation>每个断点都需要“file”和“line”，或“function”，或“data”。</translation>
    </message>
    <message>
        <source>It has no “version”, so it is not a Warplight project.</source>
        <translation>它没有“version”，因此不是 Warplight 项目。</translation>
    </message>
    <message>
        <source>It has version %1, and needs a newer Warplight.</source>
        <translation>它的版本为 %1，需要更新的 Warplight。</translation>
    </message>
    <message>
        <source>Cannot open the project %1. %2</source>
        <translation>无法打开项目 %1。%2</translation>
    </message>
    <message>
        <source>This points into GPU memory, which only cuda-gdb can read.</source>
        <translation>它指向 GPU 内存，只有 cuda-gdb 能读取。</translation>
    </message>
    <message>
        <source>This would change the program. Edit the value instead, or use the Console.</source>
        <translation>这会改变程序。请改为编辑该值，或使用控制台。</translation>
    </message>
    <message>
        <source>The assert&apos;s handler has reused its register. Break on this line to see it.</source>
        <translation>断言处理程序已复用其寄存器。请在此行中断以查看。</translation>
    </message>
    <message>
        <source>“%1” lives on the GPU, and the host only has a placeholder. It can be read once one of its kernels has been launched.</source>
        <translation>“%1”位于 GPU 上，主机只有占位符。其某个核函数启动后即可读取。</translation>
    </message>
    <message>
        <source>The focus is on a host thread, which has no warp.</source>
        <translation>焦点在主机线程上，它没有线程束。</translation>
    </message>
    <message>
        <source>This lane is not in %1.</source>
        <translation>此通道不在 %1 中。</translation>
    </message>
    <message>
        <source>%1 is not a pointer or an array.</source>
        <translation>%1 不是指针或数组。</translation>
    </message>
    <message>
        <source>The allocation ends.</source>
        <translation>该分配到此结束。</translation>
    </message>
    <message>
        <source>A core dump cannot be changed.</source>
        <translation>核心转储无法修改。</translation>
    </message>
    <message>
        <source>%1 was built without -G, so it has no lines or variables.</source>
        <translation>%1 构建时未使用 -G，因此没有行号和变量。</translation>
    </message>
    <message>
        <source>%1 was built without -g, so its host code has no lines or variables. Add -g, or in CMake set CMAKE_BUILD_TYPE to Debug.</source>
        <translation>%1 构建时未使用 -g，因此其主机代码没有行号和变量。请添加 -g，或在 CMake 中将 CMAKE_BUILD_TYPE 设为 Debug。</translation>
    </message>
    <message>
        <source>GPU code in %1</source>
        <translation>%1 中的 GPU 代码</translation>
    </message>
    <message>
        <source>An assertion failed at %1.</source>
        <translation>%1 处的断言失败。</translation>
    </message>
    <message>
        <source>The assertion “%1” failed at %2.</source>
        <translation>断言“%1”在 %2 处失败。</translation>
    </message>
    <message>
        <source>It was thread %1 of block %2.</source>
        <translation>是线程块 %2 的线程 %1。</translation>
    </message>
    <message>
        <source>At %1, %2.</source>
        <translation>在 %1 处，%2。</translation>
    </message>
    <message>
        <source>The driver says: %1.</source>
        <translation>驱动报告：%1。</translation>
    </message>
    <message>
        <source>It launched %1 with grid %2, block %3 and %4 bytes of dynamic shared memory.</source>
        <translation>它启动了 %1，网格为 %2，线程块为 %3，动态共享内存为 %4 字节。</translation>
    </message>
    <message>
        <source>The program holds GPU code for %1 only. Build it with -arch=native.</source>
        <translation>程序只包含适用于 %1 的 GPU 代码。请使用 -arch=native 构建。</translation>
    </message>
    <message>
        <source>In block %1</source>
        <translation>在线程块 %1 中</translation>
    </message>
    <message>
        <source>In each of %1 blocks</source>
        <translation>在 %1 个线程块的每一个中</translation>
    </message>
    <message>
        <source>a read of %1 bytes</source>
        <translation>读取 %1 字节</translation>
    </message>
    <message>
        <source>a write of %1 bytes</source>
        <translation>写入 %1 字节</translation>
    </message>
    <message>
        <source>an atomic update of %1 bytes</source>
        <translation>原子更新 %1 字节</translation>
    </message>
    <message>
        <source>That is %1.</source>
        <translation>即%1。</translation>
    </message>
    <message>
        <source>%1 at %2, in block %3. Finding the thread…</source>
        <translation>%1，位于 %2，线程块 %3。正在查找线程…</translation>
    </message>
    <message>
        <source>%1 at %2, in %3.</source>
        <translation>%1，位于 %2，发生在%3时。</translation>
    </message>
    <message>
        <source>%1 at %2.</source>
        <translation>%1，位于 %2。</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 used address %3, which is not a multiple of that size. Check its offset and pointer casts.</source>
        <translation>线程块 %2 的线程 %1 使用了地址 %3，它不是该大小的整数倍。请检查其偏移量和指针转换。</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 used address %3, where there is no memory. Check its index and the buffer&apos;s size.</source>
        <translation>线程块 %2 的线程 %1 使用了地址 %3，该处没有内存。请检查其索引和缓冲区大小。</translation>
    </message>
    <message>
        <source>In all, %1 lanes of its warp did likewise.</source>
        <translation>其线程束中共有 %1 个通道如此。</translation>
    </message>
    <message>
        <source>The suspect is thread %1 of block %2, whose %3 is at %4, where there is no memory.</source>
        <translation>可疑的是线程块 %2 的线程 %1，其 %3 位于 %4，该处没有内存。</translation>
    </message>
    <message>
        <source>The address is not known. The suspect is thread %1 of block %2, whose %3 is far from the other lanes&apos;.</source>
        <translation>地址未知。可疑的是线程块 %2 的线程 %1，其 %3 与其他通道相差很大。</translation>
    </message>
    <message>
        <source>It was in warp %1 of block %2; which lane is not known.</source>
        <translation>发生在线程块 %2 的线程束 %1 中；具体通道未知。</translation>
    </message>
    <message>
        <source>no thread came to that place</source>
        <translation>没有线程到达该处</translation>
    </message>
    <message>
        <source>the condition “%1” was never true there</source>
        <translation>条件“%1”在该处从未成立</translation>
    </message>
    <message>
        <source>it waits for launch %1, and %2 had only %3.</source>
        <translation>它在等待第 %1 次启动，而 %2 只有 %3 次。</translation>
    </message>
    <message numerus="yes">
        <source>%1 was launched %n time(s), but %2.</source>
        <translation>
            <numerusform>%1 启动了 %n 次，但%2。</numerusform>
        </translation>
    </message>
    <message>
        <source>no module or library with code for it was ever loaded. Check its name, and that the program uses that code.</source>
        <translation>从未加载过含有其代码的模块或库。请检查其名称，以及程序是否使用了该代码。</translation>
    </message>
    <message>
        <source>The breakpoint at %1 was never hit: %2</source>
        <translation>%1 处的断点从未命中：%2</translation>
    </message>
    <message>
        <source>The breakpoint at %1 found no code.</source>
        <translation>%1 处的断点没有找到代码。</translation>
    </message>
    <message>
        <source>“=” assigns. To compare, write “==”.</source>
        <translation>“=”是赋值。比较请写“==”。</translation>
    </message>
    <message>
        <source>The expression ends too soon.</source>
        <translation>表达式过早结束。</translation>
    </message>
    <message>
        <source>Unexpected “%1” at column %2.</source>
        <translation>第 %2 列出现意外的“%1”。</translation>
    </message>
    <message>
        <source>The expression is nested more than %1 deep.</source>
        <translation>表达式嵌套超过 %1 层。</translation>
    </message>
    <message>
        <source>The expression is longer than %1 characters.</source>
        <translation>表达式超过 %1 个字符。</translation>
    </message>
    <message>
        <source>Slow: cuda-gdb evaluates it warp by warp. %1</source>
        <translation>慢：cuda-gdb 逐个线程束求值。%1</translation>
    </message>
    <message>
        <source>Until then it stops in every launch.</source>
        <translation>在此之前它会在每次启动中停止。</translation>
    </message>
    <message>
        <source>Evaluating a slow condition at %1</source>
        <translation>正在求值 %1 处的慢速条件</translation>
    </message>
    <message>
        <source>The driver does not say where the module&apos;s variable %1 is.</source>
        <translation>驱动没有给出模块变量 %1 的位置。</translation>
    </message>
    <message>
        <source>Fast: the GPU evaluates it.</source>
        <translation>快：由 GPU 求值。</translation>
    </message>
    <message>
        <source>It writes to a surface, which cannot be saved.</source>
        <translation>它写入表面内存，无法保存。</translation>
    </message>
    <message>
        <source>The launch has the blocks 0 to %1.</source>
        <translation>这次启动的线程块为 0 到 %1。</translation>
    </message>
    <message>
        <source>A recording holds at most %L1 threads. Choose a range of up to %L2 of the %L3 blocks.</source>
        <translation>一次记录最多容纳 %L1 个线程。请从 %L3 个线程块中选择不超过 %L2 个的范围。</translation>
    </message>
    <message>
        <source>A core dump cannot run.</source>
        <translation>核心转储无法运行。</translation>
    </message>
    <message>
        <source>Replay is off in the project&apos;s properties.</source>
        <translation>项目属性中已关闭重放。</translation>
    </message>
    <message>
        <source>Replay needs the agent, and this process does not have it.</source>
        <translation>重放需要代理，而此进程没有代理。</translation>
    </message>
    <message>
        <source>Stop at a breakpoint in a kernel first.</source>
        <translation>请先停在核函数中的断点处。</translation>
    </message>
    <message>
        <source>Waiting for %1</source>
        <translation>正在等待 %1</translation>
    </message>
    <message>
        <source>There is no process %1.</source>
        <translation>不存在进程 %1。</translation>
    </message>
    <message>
        <source>Process %1 has ended, and another has its number now.</source>
        <translation>进程 %1 已结束，其编号现已属于另一个进程。</translation>
    </message>
    <message>
        <source>Cannot attach to process %1. %2</source>
        <translation>无法附加到进程 %1。%2</translation>
    </message>
    <message>
        <source>Attaching to process %1</source>
        <translation>正在附加到进程 %1</translation>
    </message>
    <message>
        <source>Cannot attach to process %1: %2 %3</source>
        <translation>无法附加到进程 %1：%2 %3</translation>
    </message>
    <message>
        <source>GPU code cannot be disassembled without nvdisasm, which comes with the CUDA Toolkit.</source>
        <translation>没有 nvdisasm 就无法反汇编 GPU 代码，它随 CUDA Toolkit 提供。</translation>
    </message>
    <message>
        <source>Host code has no PTX.</source>
        <translation>主机代码没有 PTX。</translation>
    </message>
    <message>
        <source>This module has no PTX for %1. Build it with -G or -lineinfo.</source>
        <translation>此模块没有 %1 的 PTX。请使用 -G 或 -lineinfo 构建。</translation>
    </message>
    <message>
        <source>The core dump %1 does not exist.</source>
        <translation>核心转储 %1 不存在。</translation>
    </message>
    <message>
        <source>Unpacking %1 needs %2, which is not installed.</source>
        <translation>解压 %1 需要 %2，但它未安装。</translation>
    </message>
    <message>
        <source>Unpacking %1 (%2)</source>
        <translation>正在解压 %1（%2）</translation>
    </message>
    <message>
        <source>Cannot unpack %1, which may be truncated or damaged: %2</source>
        <translation>无法解压 %1，它可能被截断或已损坏：%2</translation>
    </message>
    <message>
        <source>The core dump %1 is empty.</source>
        <translation>核心转储 %1 为空。</translation>
    </message>
    <message>
        <source>%1 is not a core dump: it is not an ELF file.</source>
        <translation>%1 不是核心转储：它不是 ELF 文件。</translation>
    </message>
    <message>
        <source>The core dump %1 is truncated: it has %2 of at least %3 bytes.</source>
        <translation>核心转储 %1 被截断：至少应有 %3 字节，实际只有 %2 字节。</translation>
    </message>
    <message>
        <source>%1 is a program or library, not a core dump.</source>
        <translation>%1 是程序或库，不是核心转储。</translation>
    </message>
    <message>
        <source>%1 is a core dump from another kind of processor.</source>
        <translation>%1 是来自另一种处理器的核心转储。</translation>
    </message>
    <message>
        <source>Two dumps open together only if one is the GPU&apos;s and one the host&apos;s.</source>
        <translation>只有一个来自 GPU、一个来自主机时，两个转储才能一起打开。</translation>
    </message>
    <message>
        <source>A GPU core dump needs cuda-gdb, and %1 is plain gdb.</source>
        <translation>GPU 核心转储需要 cuda-gdb，而 %1 是普通的 gdb。</translation>
    </message>
    <message>
        <source>Opening the core dump</source>
        <translation>正在打开核心转储</translation>
    </message>
    <message>
        <source>The dump&apos;s program, %1, is not there. Name it to get functions and variables.</source>
        <translation>转储对应的程序 %1 不存在。指定它才能得到函数和变量。</translation>
    </message>
    <message>
        <source>The debugger cannot open %1: %2</source>
        <translation>调试器无法打开 %1：%2</translation>
    </message>
    <message>
        <source>There is no “%1” in scope here.</source>
        <translation>此处作用域中没有“%1”。</translation>
    </message>
    <message>
        <source>Address %1 is not in allocated GPU memory.</source>
        <translation>地址 %1 不在已分配的 GPU 内存中。</translation>
    </message>
    <message>
        <source>GPU address %1 is not in this dump.</source>
        <translation>GPU 地址 %1 不在此转储中。</translation>
    </message>
    <message>
        <source>That would call a function in the program. Use the Console, where calls are allowed.</source>
        <translation>这会调用程序中的函数。请使用控制台，那里允许调用。</translation>
    </message>
    <message>
        <source>This code has no debug information. Build it with -g, and GPU code with -G.</source>
        <translation>此代码没有调试信息。请使用 -g 构建，GPU 代码使用 -G。</translation>
    </message>
    <message>
        <source>No value here: not assigned yet, no longer needed, or optimized out.</source>
        <translation>此处没有值：尚未赋值、不再需要或已被优化掉。</translation>
    </message>
    <message>
        <source>The debugger cannot read it at this stop.</source>
        <translation>调试器在此次停止时无法读取它。</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%2 中的 %1</translation>
    </message>
    <message>
        <source>GPU code</source>
        <translation>GPU 代码</translation>
    </message>
    <message>
        <source>No kernel is running, so there is no GPU thread to focus on.</source>
        <translation>没有正在运行的核函数，因此没有可聚焦的 GPU 线程。</translation>
    </message>
    <message>
        <source>Block %1 is outside the grid of %2, which is %3 blocks.</source>
        <translation>线程块 %1 超出了 %2 的网格，该网格为 %3 个线程块。</translation>
    </message>
    <message>
        <source>Thread %1 is outside the blocks of %2, which are %3 threads.</source>
        <translation>线程 %1 超出了 %2 的线程块，每块为 %3 个线程。</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 is not resident: it has ended, or not started.</source>
        <translation>线程块 %2 的线程 %1 未驻留：它已结束或尚未开始。</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 is not in this dump: it was not resident.</source>
        <translation>线程块 %2 的线程 %1 不在此转储中：它当时未驻留。</translation>
    </message>
    <message>
        <source>This launch cannot be replayed. %1</source>
        <translation>这次启动无法重放。%1</translation>
    </message>
    <message>
        <source>Stopped in the launch&apos;s call</source>
        <translation>已停在启动调用中</translation>
    </message>
    <message>
        <source>The launch has ended</source>
        <translation>启动已结束</translation>
    </message>
    <message>
        <source>Waiting for the launch to end</source>
        <translation>正在等待启动结束</translation>
    </message>
    <message>
        <source>The launch runs again from its saved memory. Threads that race or use atomics may take another order this time.</source>
        <translation>这次启动将从保存的内存重新运行。存在竞争或使用原子操作的线程这次可能以不同顺序执行。</translation>
    </message>
    <message>
        <source>Recording %1</source>
        <translation>正在记录 %1</translation>
    </message>
    <message>
        <source>Replaying the launch</source>
        <translation>正在重放启动</translation>
    </message>
    <message>
        <source>The replay ended without a breakpoint being hit.</source>
        <translation>重放结束，未命中任何断点。</translation>
    </message>
    <message>
        <source>In the replay, that block or thread never came to %1.</source>
        <translation>重放中，该线程块或线程从未到达 %1。</translation>
    </message>
    <message>
        <source>Nothing was recorded: the copy of the kernel could not be run, or there was no room for the values on the GPU or the disk.</source>
        <translation>没有记录任何内容：核函数的副本无法运行，或 GPU 或磁盘上没有空间存放这些值。</translation>
    </message>
    <message>
        <source>%1 is not installed. It comes with the CUDA Toolkit.</source>
        <translation>%1 未安装。它随 CUDA Toolkit 提供。</translation>
    </message>
    <message>
        <source>%1 was cancelled.</source>
        <translation>%1 已取消。</translation>
    </message>
    <message>
        <source>The program %1 does not exist.</source>
        <translation>程序 %1 不存在。</translation>
    </message>
    <message>
        <source>%1 is not a file, so it cannot be run.</source>
        <translation>%1 不是文件，无法运行。</translation>
    </message>
    <message>
        <source>The program %1 is not executable. “chmod +x” makes it so.</source>
        <translation>程序 %1 不可执行。“chmod +x”可使其可执行。</translation>
    </message>
    <message>
        <source>%1 is not a program for this machine&apos;s processor.</source>
        <translation>%1 不是适用于本机处理器的程序。</translation>
    </message>
    <message>
        <source>The program %1 is truncated.</source>
        <translation>程序 %1 被截断。</translation>
    </message>
    <message>
        <source>No program has been chosen.</source>
        <translation>尚未选择程序。</translation>
    </message>
    <message>
        <source>The working directory %1 does not exist.</source>
        <translation>工作目录 %1 不存在。</translation>
    </message>
    <message>
        <source>The input file %1 cannot be read.</source>
        <translation>无法读取输入文件 %1。</translation>
    </message>
    <message>
        <source>“%1” in the environment is not NAME=VALUE.</source>
        <translation>环境中的“%1”不是 NAME=VALUE 形式。</translation>
    </message>
    <message>
        <source>Reading symbols of %1</source>
        <translation>正在读取 %1 的符号</translation>
    </message>
    <message>
        <source>The focus is on a host thread. Focus on a GPU thread first.</source>
        <translation>焦点在主机线程上。请先聚焦到 GPU 线程。</translation>
    </message>
    <message>
        <source>Waiting for %1 to start</source>
        <translation>正在等待 %1 开始</translation>
    </message>
    <message>
        <source>%1 did not start: its launch failed, was captured into a graph, or has no debug information (-G).</source>
        <translation>%1 没有开始：其启动失败、被捕获到图中，或没有调试信息 (-G)。</translation>
    </message>
    <message>
        <source>There is no host thread to return to.</source>
        <translation>没有可返回的主机线程。</translation>
    </message>
    <message>
        <source>Letting %1 finish</source>
        <translation>正在让 %1 执行完毕</translation>
    </message>
    <message>
        <source>Stepping warp %1 of %2</source>
        <translation>正在单步执行线程束 %1 / %2</translation>
    </message>
    <message>
        <source>Skipping other warps&apos; hits</source>
        <translation>正在跳过其他线程束的命中</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 ended without another hit.</source>
        <translation>线程块 %2 的线程 %1 已结束，没有再次命中。</translation>
    </message>
    <message>
        <source>Ended by %1 (%2)</source>
        <translation>因 %1（%2）而结束</translation>
    </message>
    <message>
        <source>Exited with status %1</source>
        <translation>已退出，状态为 %1</translation>
    </message>
    <message>
        <source>Stopped after a step</source>
        <translation>单步后已停止</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>The watched value went out of scope</source>
        <translation>所监视的值已离开作用域</translation>
    </message>
    <message>
        <source>It went out of scope.</source>
        <translation>它已离开作用域。</translation>
    </message>
    <message>
        <source>%1 changed from %2 to %3</source>
        <translation>%1 从 %2 变为 %3</translation>
    </message>
    <message>
        <source>Stopped at breakpoint %1 in %2 lanes</source>
        <translation>%2 个通道停在断点 %1</translation>
    </message>
    <message>
        <source>Stopped at breakpoint %1</source>
        <translation>停在断点 %1</translation>
    </message>
    <message>
        <source>Stopped at a kernel&apos;s start</source>
        <translation>停在核函数开头</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>The breakpoint&apos;s condition could not be evaluated: %1</source>
        <translation>无法对断点的条件求值：%1</translation>
    </message>
    <message>
        <source>Assertion failed</source>
        <translation>断言失败</translation>
    </message>
    <message>
        <source>Attached</source>
        <translation>已附加</translation>
    </message>
    <message>
        <source>Core dump</source>
        <translation>核心转储</translation>
    </message>
    <message>
        <source>The program has moved on.</source>
        <translation>程序已继续执行。</translation>
    </message>
    <message>
        <source>Not declared yet.</source>
        <translation>尚未声明。</translation>
    </message>
    <message>
        <source>Its memory cannot be read.</source>
        <translation>无法读取其内存。</translation>
    </message>
    <message>
        <source>%1 cannot be set to %2.</source>
        <translation>无法将 %1 设为 %2。</translation>
    </message>
    <message>
        <source>This is recorded by the agent, which is in programs that Warplight launches for debugging or starts with --standby.</source>
        <translation>这由代理记录。Warplight 为调试而启动或以 --standby 启动的程序中才有代理。</translation>
    </message>
    <message>
        <source>device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>pitched</source>
        <translation>带行距</translation>
    </message>
    <message>
        <source>stream-ordered</source>
        <translation>流有序</translation>
    </message>
    <message>
        <source>managed</source>
        <translation>托管</translation>
    </message>
    <message>
        <source>mapped</source>
        <translation>映射</translation>
    </message>
    <message>
        <source>pinned host</source>
        <translation>主机锁页</translation>
    </message>
    <message>
        <source>a %1-byte buffer</source>
        <translation>一个 %1 字节的缓冲区</translation>
    </message>
    <message>
        <source>the %1-byte buffer allocated at %2</source>
        <translation>在 %2 分配的 %1 字节缓冲区</translation>
    </message>
    <message>
        <source>%1, since freed</source>
        <translation>%1（现已释放）</translation>
    </message>
    <message>
        <source>%1 and freed at %2</source>
        <translation>%1（在 %2 释放）</translation>
    </message>
    <message>
        <source>the start of %1</source>
        <translation>%1的开头</translation>
    </message>
    <message>
        <source>%1 bytes before %2</source>
        <translation>%2之前 %1 字节处</translation>
    </message>
    <message>
        <source>%1 bytes into %2</source>
        <translation>%2内 %1 字节处</translation>
    </message>
    <message>
        <source>%1 bytes past the end of %2</source>
        <translation>%2末尾之后 %1 字节处</translation>
    </message>
    <message>
        <source>There is nothing to compare with: memory was not saved before the last launch with a breakpoint.</source>
        <translation>没有可比较的内容：上一次带断点的启动之前未保存内存。</translation>
    </message>
    <message>
        <source>This is not in the GPU memory that was saved before the launch.</source>
        <translation>它不在启动前保存的 GPU 内存中。</translation>
    </message>
    <message>
        <source>Nothing has been recorded.</source>
        <translation>尚未记录任何内容。</translation>
    </message>
    <message>
        <source>Choose Debug → Run with Trace to see kernels and copies on a timeline.</source>
        <translation>选择“调试 → 跟踪运行”，即可在时间线上查看核函数和复制操作。</translation>
    </message>
    <message>
        <source>%1 returned %2.</source>
        <translation>%1 返回了 %2。</translation>
    </message>
    <message>
        <source>The fault was in launch %1 of %2, the only one that had not ended.</source>
        <translation>错误发生在 %2 的第 %1 次启动中，它是唯一尚未结束的启动。</translation>
    </message>
    <message>
        <source>%1 launches are not known to have ended by then. The first suspect is launch %2 of %3; CUDA_LAUNCH_BLOCKING=1 narrows it down.</source>
        <translation>有 %1 次启动无法确定当时已结束。首个可疑的是 %3 的第 %2 次启动；CUDA_LAUNCH_BLOCKING=1 可缩小范围。</translation>
    </message>
    <message>
        <source>The program could not be started: %1</source>
        <translation>无法启动程序：%1</translation>
    </message>
    <message>
        <source>Tracing: %L1 events</source>
        <translation>正在跟踪：%L1 个事件</translation>
    </message>
    <message>
        <source>Nothing was traced: CUPTI refused with error %1. Another profiler may be using it, or it may not suit this driver.</source>
        <translation>没有跟踪到任何内容：CUPTI 以错误 %1 拒绝。可能有其他分析器正在使用它，或它与此驱动不匹配。</translation>
    </message>
    <message>
        <source>Debugger</source>
        <translation>调试器</translation>
    </message>
    <message>
        <source>%1 does not run, or is not gdb.</source>
        <translation>%1 无法运行，或不是 gdb。</translation>
    </message>
    <message>
        <source>cuda-gdb %1 at %2</source>
        <translation>cuda-gdb %1，位于 %2</translation>
    </message>
    <message>
        <source>Disassembler</source>
        <translation>反汇编器</translation>
    </message>
    <message>
        <source>nvdisasm is missing, so GPU code cannot be disassembled.</source>
        <translation>缺少 nvdisasm，因此无法反汇编 GPU 代码。</translation>
    </message>
    <message>
        <source>Install the CUDA Toolkit&apos;s cuda-nvdisasm and cuda-cuobjdump packages.</source>
        <translation>请安装 CUDA Toolkit 的 cuda-nvdisasm 和 cuda-cuobjdump 软件包。</translation>
    </message>
    <message>
        <source>Attach rights</source>
        <translation>附加权限</translation>
    </message>
    <message>
        <source>You may attach to your own processes.</source>
        <translation>您可以附加到自己的进程。</translation>
    </message>
    <message>
        <source>kernel.yama.ptrace_scope is %1, which restricts attaching.</source>
        <translation>kernel.yama.ptrace_scope 为 %1，这限制了附加。</translation>
    </message>
    <message>
        <source>Run “sudo sysctl kernel.yama.ptrace_scope=0”. Launching does not need this.</source>
        <translation>请运行“sudo sysctl kernel.yama.ptrace_scope=0”。启动程序不需要这样做。</translation>
    </message>
    <message>
        <source>Lower it in /etc/sysctl.d, and reboot.</source>
        <translation>请在 /etc/sysctl.d 中调低它，然后重启。</translation>
    </message>
    <message>
        <source>%1 is plain gdb, not cuda-gdb, so only host code can be debugged.</source>
        <translation>%1 是普通的 gdb 而非 cuda-gdb，因此只能调试主机代码。</translation>
    </message>
    <message>
        <source>Install cuda-gdb from the CUDA Toolkit, or give its path with --debugger.</source>
        <translation>请从 CUDA Toolkit 安装 cuda-gdb，或用 --debugger 给出其路径。</translation>
    </message>
    <message>
        <source>Traced runs</source>
        <translation>跟踪运行</translation>
    </message>
    <message>
        <source>A traced run needs CUPTI, which is not installed.</source>
        <translation>跟踪运行需要 CUPTI，但它未安装。</translation>
    </message>
    <message>
        <source>Install the CUDA Toolkit&apos;s cuda-cupti package, or name its library in WARPLIGHT_CUPTI.</source>
        <translation>请安装 CUDA Toolkit 的 cuda-cupti 软件包，或在 WARPLIGHT_CUPTI 中指明其库。</translation>
    </message>
    <message>
        <source>This Warplight was built without CUPTI&apos;s headers, so it cannot trace.</source>
        <translation>此 Warplight 构建时没有 CUPTI 头文件，因此无法跟踪。</translation>
    </message>
    <message>
        <source>Install them, and build it again.</source>
        <translation>请安装它们并重新构建。</translation>
    </message>
    <message>
        <source>Driver</source>
        <translation>驱动</translation>
    </message>
    <message>
        <source>The NVIDIA driver (libcuda.so.1) is not installed, so no kernel can run.</source>
        <translation>未安装 NVIDIA 驱动 (libcuda.so.1)，因此核函数无法运行。</translation>
    </message>
    <message>
        <source>Install the driver, or start the container with --gpus all. Core dumps open without it.</source>
        <translation>请安装驱动，或使用 --gpus all 启动容器。打开核心转储不需要驱动。</translation>
    </message>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>No NVIDIA GPU is visible (there is no /dev/nvidia0).</source>
        <translation>看不到 NVIDIA GPU（没有 /dev/nvidia0）。</translation>
    </message>
    <message>
        <source>Check that nvidia-smi lists one, or debug on another machine.</source>
        <translation>请检查 nvidia-smi 是否列出 GPU，或在另一台机器上调试。</translation>
    </message>
    <message>
        <source>Debugging library</source>
        <translation>调试库</translation>
    </message>
    <message>
        <source>libcudadebugger.so.1 is missing, so kernels would run past their breakpoints.</source>
        <translation>缺少 libcudadebugger.so.1，核函数会越过断点继续运行。</translation>
    </message>
    <message>
        <source>It comes with the driver. In a container, mount it from the host beside libcuda.so.1.</source>
        <translation>它随驱动提供。在容器中，请从宿主机将其挂载到 libcuda.so.1 旁边。</translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>无法读取 %1：%2。</translation>
    </message>
    <message>
        <source>There is no file %1.</source>
        <translation>不存在文件 %1。</translation>
    </message>
    <message>
        <source>%1 is larger than %2 MiB.</source>
        <translation>%1 大于 %2 MiB。</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>Its GPU drives a display, and the watchdog there usually refuses attaching. Give it another GPU with CUDA_VISIBLE_DEVICES, or launch it from Warplight.</source>
        <translation>其 GPU 正在驱动显示器，那里的看门狗通常会拒绝附加。请用 CUDA_VISIBLE_DEVICES 为其指定另一块 GPU，或从 Warplight 启动它。</translation>
    </message>
    <message>
        <source>This is Warplight itself.</source>
        <translation>这是 Warplight 自身。</translation>
    </message>
    <message>
        <source>It has ended, and only waits for its parent to collect it.</source>
        <translation>它已结束，只是在等待父进程回收。</translation>
    </message>
    <message>
        <source>%1 (process %2) is already tracing it. Detach that first.</source>
        <translation>%1（进程 %2）已在跟踪它。请先分离。</translation>
    </message>
    <message>
        <source>It is a client of MPS, which cannot be debugged. Start it with CUDA_MPS_PIPE_DIRECTORY set to an empty folder.</source>
        <translation>它是 MPS 客户端，无法调试。请将 CUDA_MPS_PIPE_DIRECTORY 设为空文件夹后再启动它。</translation>
    </message>
    <message>
        <source>kernel.yama.ptrace_scope is 3, which forbids all tracing. Lower it in /etc/sysctl.d, and reboot.</source>
        <translation>kernel.yama.ptrace_scope 为 3，禁止一切跟踪。请在 /etc/sysctl.d 中调低它，然后重启。</translation>
    </message>
    <message>
        <source>This container lacks SYS_PTRACE, so even root cannot trace it. Start the container with --cap-add=SYS_PTRACE.</source>
        <translation>此容器缺少 SYS_PTRACE，即使 root 也无法跟踪它。请使用 --cap-add=SYS_PTRACE 启动容器。</translation>
    </message>
    <message>
        <source>It is another user&apos;s. Run Warplight as that user.</source>
        <translation>它属于另一个用户。请以该用户身份运行 Warplight。</translation>
    </message>
    <message>
        <source>kernel.yama.ptrace_scope is 2, which lets only root attach. “sudo sysctl kernel.yama.ptrace_scope=0” allows it.</source>
        <translation>kernel.yama.ptrace_scope 为 2，只允许 root 附加。“sudo sysctl kernel.yama.ptrace_scope=0”可放开限制。</translation>
    </message>
    <message>
        <source>It has forbidden tracing of itself, or has changed its user. Only root can attach to it.</source>
        <translation>它禁止了对自身的跟踪，或已切换用户。只有 root 能附加。</translation>
    </message>
    <message>
        <source>kernel.yama.ptrace_scope is 1, so attaching works only if the process has allowed it. “sudo sysctl kernel.yama.ptrace_scope=0” allows it for all, and “warplight --standby” for one.</source>
        <translation>kernel.yama.ptrace_scope 为 1，只有进程自己允许时才能附加。“sudo sysctl kernel.yama.ptrace_scope=0”对所有进程放开，“warplight --standby”对单个进程放开。</translation>
    </message>
    <message>
        <source>In a container, attaching may need --cap-add=SYS_PTRACE.</source>
        <translation>在容器中，附加可能需要 --cap-add=SYS_PTRACE。</translation>
    </message>
    <message>
        <source>--standby needs Warplight&apos;s agent library, in a path without a space or a colon.</source>
        <translation>--standby 需要 Warplight 的代理库，且其路径不能含空格或冒号。</translation>
    </message>
    <message>
        <source>The debugger %1 does not exist or is not executable.</source>
        <translation>调试器 %1 不存在或不可执行。</translation>
    </message>
    <message>
        <source>Neither cuda-gdb nor gdb is installed. Install the CUDA Toolkit, or name a debugger with --debugger.</source>
        <translation>cuda-gdb 和 gdb 均未安装。请安装 CUDA Toolkit，或用 --debugger 指定调试器。</translation>
    </message>
    <message>
        <source>%1 has connected.</source>
        <translation>%1 已连接。</translation>
    </message>
    <message>
        <source>--listen takes [ADDRESS:]PORT with a numeric address, not “%1”.</source>
        <translation>--listen 需要带数字地址的 [ADDRESS:]PORT，而不是“%1”。</translation>
    </message>
    <message>
        <source>Cannot listen on port %1 of %2: %3.</source>
        <translation>无法在 %2 的端口 %1 上监听：%3。</translation>
    </message>
    <message>
        <source>Listening on port %1 of %2, for those who have the key in %3.</source>
        <translation>正在 %2 的端口 %1 上监听，仅接受持有 %3 中密钥者。</translation>
    </message>
    <message>
        <source>Runs the debugger on this machine for a Warplight on another.</source>
        <translation>在本机为另一台机器上的 Warplight 运行调试器。</translation>
    </message>
    <message>
        <source>Serve one Warplight on the standard streams.</source>
        <translation>通过标准流为一个 Warplight 服务。</translation>
    </message>
    <message>
        <source>Serve those who have the key, over TLS. The default is 127.0.0.1:8000.</source>
        <translation>通过 TLS 为持有密钥者服务。默认为 127.0.0.1:8000。</translation>
    </message>
    <message>
        <source>Let them list processes and attach to them.</source>
        <translation>允许他们列出进程并附加。</translation>
    </message>
    <message>
        <source>The key&apos;s file. It is made if it does not exist.</source>
        <translation>密钥文件。若不存在则创建。</translation>
    </message>
    <message>
        <source>The language of its messages, such as de_DE.</source>
        <translation>消息的语言，如 de_DE。</translation>
    </message>
    <message>
        <source>Where synchronized files go.</source>
        <translation>同步文件的存放位置。</translation>
    </message>
    <message>
        <source>For --listen.</source>
        <translation>用于 --listen。</translation>
    </message>
    <message>
        <source>Give either --listen [ADDRESS:]PORT or --stdio.</source>
        <translation>请给出 --listen [ADDRESS:]PORT 或 --stdio 之一。</translation>
    </message>
    <message>
        <source>The debug information is damaged.</source>
        <translation>调试信息已损坏。</translation>
    </message>
    <message>
        <source>%1 is outside what the GPU can evaluate. Use numbers, array elements and C&apos;s operators.</source>
        <translation>%1 超出了 GPU 能求值的范围。请使用数字、数组元素和 C 运算符。</translation>
    </message>
    <message>
        <source>A value of unknown type</source>
        <translation>类型未知的值</translation>
    </message>
    <message>
        <source>“%1” is not a variable with a value on that line.</source>
        <translation>“%1”在该行不是有值的变量。</translation>
    </message>
    <message>
        <source>The address of a register or parameter</source>
        <translation>寄存器或参数的地址</translation>
    </message>
    <message>
        <source>This pointer arithmetic</source>
        <translation>此指针运算</translation>
    </message>
    <message>
        <source>The member “%1”</source>
        <translation>成员“%1”</translation>
    </message>
    <message>
        <source>A value that is not a number or a pointer</source>
        <translation>既非数字也非指针的值</translation>
    </message>
    <message>
        <source>A cast to %1</source>
        <translation>到 %1 的类型转换</translation>
    </message>
    <message>
        <source>The debug information has a form that Warplight does not know (%1).</source>
        <translation>调试信息含有 Warplight 不认识的形式（%1）。</translation>
    </message>
    <message>
        <source>“%1” is not a number.</source>
        <translation>“%1”不是数字。</translation>
    </message>
    <message>
        <source>“%1” does not apply to these operands.</source>
        <translation>“%1”不适用于这些操作数。</translation>
    </message>
    <message>
        <source>Its PTX is larger than %1 MiB.</source>
        <translation>其 PTX 大于 %1 MiB。</translation>
    </message>
    <message>
        <source>“%1” is not declared until line %2.</source>
        <translation>“%1”到第 %2 行才声明。</translation>
    </message>
    <message>
        <source>%1 has no code at %2.</source>
        <translation>%1 在 %2 处没有代码。</translation>
    </message>
    <message>
        <source>The kernel comes to that line in instances of a template where “%1” has different types. Cast it to double.</source>
        <translation>核函数在多个模板实例中到达该行，其中“%1”的类型不同。请将其转换为 double。</translation>
    </message>
    <message>
        <source>The path %1 would lead out of the sync directory.</source>
        <translation>路径 %1 会指向同步目录之外。</translation>
    </message>
    <message>
        <source>%1 is a link, which could lead out of the sync directory.</source>
        <translation>%1 是链接，可能指向同步目录之外。</translation>
    </message>
    <message>
        <source>Cannot write to %1: %2.</source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>A listening monitor needs OpenSSL 3, which is not installed.</source>
        <translation>监听的监视器需要 OpenSSL 3，但它未安装。</translation>
    </message>
    <message>
        <source>Others can read or change the key %1. “chmod 600” keeps it to you.</source>
        <translation>其他人可以读取或修改密钥 %1。“chmod 600”可使其仅归您所有。</translation>
    </message>
    <message>
        <source>%1 is not a key that warplight-monitor made.</source>
        <translation>%1 不是 warplight-monitor 生成的密钥。</translation>
    </message>
    <message>
        <source>The other side sent a malformed message.</source>
        <translation>对方发送了格式错误的消息。</translation>
    </message>
    <message>
        <source>This machine needs no monitor.</source>
        <translation>本机不需要监视器。</translation>
    </message>
    <message>
        <source>Disabled</source>
        <translation>已禁用</translation>
    </message>
    <message>
        <source>Set</source>
        <translation>已设置</translation>
    </message>
    <message>
        <source>faulted</source>
        <translation>已出错</translation>
    </message>
    <message>
        <source>at a breakpoint</source>
        <translation>在断点处</translation>
    </message>
    <message>
        <source>running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>(0,0,0) to %1</source>
        <translation>(0,0,0) 到 %1</translation>
    </message>
    <message>
        <source>A flat thread index of %1 runs from 0 to %2.</source>
        <translation>%1 的线性线程索引范围为 0 到 %2。</translation>
    </message>
    <message>
        <source>The blocks of %1 run from %2.</source>
        <translation>%1 的线程块范围为 %2。</translation>
    </message>
    <message>
        <source>The threads of %1 run from %2.</source>
        <translation>%1 的线程范围为 %2。</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Architecture</source>
        <translation>架构</translation>
    </message>
    <message>
        <source>SMs</source>
        <translation>SM 数</translation>
    </message>
    <message>
        <source>Warps per SM</source>
        <translation>每 SM 线程束数</translation>
    </message>
    <message>
        <source>Resident warps</source>
        <translation>驻留线程束</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>核函数</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>Resident blocks</source>
        <translation>驻留线程块</translation>
    </message>
    <message>
        <source>Warps</source>
        <translation>线程束</translation>
    </message>
    <message>
        <source>Warp</source>
        <translation>线程束</translation>
    </message>
    <message>
        <source>SM</source>
        <translation>SM</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Active lanes</source>
        <translation>活动通道</translation>
    </message>
    <message>
        <source>Divergent lanes</source>
        <translation>分歧通道</translation>
    </message>
    <message>
        <source>diverged</source>
        <translation>已分歧</translation>
    </message>
    <message>
        <source>Lane</source>
        <translation>通道</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>PC</source>
        <translation>PC</translation>
    </message>
    <message>
        <source>active</source>
        <translation>活动</translation>
    </message>
    <message>
        <source>exited</source>
        <translation>已退出</translation>
    </message>
    <message>
        <source>inactive</source>
        <translation>非活动</translation>
    </message>
    <message>
        <source>The same in all %1 lanes</source>
        <translation>全部 %1 个通道相同</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 到 %2</translation>
    </message>
    <message>
        <source>%1 NaN or infinite</source>
        <translation>%1 个 NaN 或无穷大</translation>
    </message>
    <message>
        <source>Across %1 lanes: %2</source>
        <translation>%1 个通道中：%2</translation>
    </message>
    <message>
        <source>Failed calls</source>
        <translation>失败的调用</translation>
    </message>
    <message>
        <source>Not timed</source>
        <translation>未计时</translation>
    </message>
    <message>
        <source>Stream %1</source>
        <translation>流 %1</translation>
    </message>
    <message>
        <source>Add &amp;Watch</source>
        <translation>添加监视(&amp;W)</translation>
    </message>
    <message>
        <source>Add to Wa&amp;rp Watch</source>
        <translation>添加到线程束监视(&amp;R)</translation>
    </message>
    <message>
        <source>View as &amp;Buffer</source>
        <translation>作为缓冲区查看(&amp;B)</translation>
    </message>
    <message>
        <source>Show Across &amp;Grid</source>
        <translation>在整个网格中显示(&amp;G)</translation>
    </message>
    <message>
        <source>Not assigned yet.</source>
        <translation>尚未赋值。</translation>
    </message>
    <message>
        <source>The suspect is thread %1 of block %2, for which %3 is in the host&apos;s memory. A kernel needs a pointer from cudaMalloc or cudaMallocManaged.</source>
        <translation>疑似线程块 %2 的线程 %1：对它而言，%3 位于主机内存中。内核需要来自 cudaMalloc 或 cudaMallocManaged 的指针。</translation>
    </message>
    <message>
        <source>That would call an operator of the class, which the debugger cannot do here. Use its members.</source>
        <translation>这需要调用该类的运算符，而调试器在此处无法调用。请改用其成员。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>The agent cannot be loaded from %1, whose path has a space or a colon. Set TMPDIR to another folder to get fast conditions, replay and the launch history.</source>
        <translation>无法从 %1 加载代理，因为其路径含有空格或冒号。请将 TMPDIR 设为其他文件夹，以使用快速条件、重放和启动历史。</translation>
    </message>
    <message>
        <source>The debugger cannot search %1 for sources, because its path has a colon.</source>
        <translation>调试器无法在 %1 中查找源代码，因为其路径含有冒号。</translation>
    </message>
    <message>
        <source>Cannot write to standard output: %1.</source>
        <translation>无法写入标准输出：%1。</translation>
    </message>
    <message>
        <source>No font is installed, so the window would show only boxes. Install one, such as DejaVu.</source>
        <translation>未安装任何字体，窗口只会显示方框。请安装一种字体，如 DejaVu。</translation>
    </message>
    <message>
        <source>Breakpoints</source>
        <translation>断点</translation>
    </message>
    <message>
        <source>… and more frames, which are not listed</source>
        <translation>… 还有更多未列出的帧</translation>
    </message>
    <message>
        <source>What %1 does cannot be changed, because debugging depends on it.</source>
        <translation>调试依赖于 %1，因此不能更改它的行为。</translation>
    </message>
    <message>
        <source>“%1” is not the name of a signal, such as SIGUSR1 or SIGRTMIN+2.</source>
        <translation>“%1”不是信号名称（如 SIGUSR1 或 SIGRTMIN+2）。</translation>
    </message>
    <message>
        <source>The saved memory could not be put back</source>
        <translation>无法恢复已保存的内存</translation>
    </message>
    <message>
        <source>Evaluating a slow condition in %L1 more warps</source>
        <translation>正在另外 %L1 个线程束中计算慢速条件</translation>
    </message>
    <message>
        <source>Stopped for a reason that is not known</source>
        <translation>因未知原因停止</translation>
    </message>
    <message>
        <source>A format after a comma works only in the Watch pane.</source>
        <translation>逗号后的格式仅在“监视”窗格中有效。</translation>
    </message>
    <message>
        <source>A graph has been changed since the first stop in this kernel, and cuda-gdb would show the argument as it was then. A fast condition sees the right value.</source>
        <translation>自首次在此核函数中停止以来，图已被更改，cuda-gdb 会显示当时的参数。快速条件看到的是正确的值。</translation>
    </message>
    <message>
        <source>the debugger switched it off by itself while the program ran, so a hit may have been missed.</source>
        <translation>调试器在程序运行时自行将其关闭，因此可能漏掉了命中。</translation>
    </message>
    <message>
        <source>it waits for a launch by its number, and launches from a graph have none.</source>
        <translation>它按编号等待某次启动，而来自图的启动没有编号。</translation>
    </message>
    <message>
        <source>the debugger could not evaluate its condition there.</source>
        <translation>调试器无法在该处计算其条件。</translation>
    </message>
    <message>
        <source>the debugger never set it in %1. Why is not known.</source>
        <translation>调试器从未在 %1 中设置它。原因不明。</translation>
    </message>
    <message>
        <source>the kernel %1 was never launched by the host in this process.</source>
        <translation>在此进程中，主机从未启动核函数 %1。</translation>
    </message>
    <message>
        <source>the debugger never set it. Its last reason was: %1</source>
        <translation>调试器从未设置它。最后给出的原因是：%1</translation>
    </message>
    <message>
        <source>“%1” after the comma is not a format. Write a number of elements, an expression for it in [ ], or x, d or o for the base.</source>
        <translation>逗号后的“%1”不是格式。请写元素个数、放在 [ ] 中的个数表达式，或用 x、d、o 指定进制。</translation>
    </message>
    <message>
        <source>%1 could run a command, and only the Console may do that.</source>
        <translation>%1 可能会运行命令，而只有控制台才可以这样做。</translation>
    </message>
    <message>
        <source>%1 is optimised, as with -lineinfo or with -G and -dopt=on: lines and registers work, variables do not. Take out -dopt=on if the build has it. Otherwise:</source>
        <translation>%1 经过了优化（如使用 -lineinfo，或同时使用 -G 和 -dopt=on）：行号和寄存器可用，变量不可用。如果构建中有 -dopt=on，请去掉。否则：</translation>
    </message>
    <message>
        <source>cuobjdump could not unpack its module.</source>
        <translation>cuobjdump 无法解包其模块。</translation>
    </message>
    <message>
        <source>Its elements never end. It is damaged, or has not been constructed yet.</source>
        <translation>其元素没有尽头。它已损坏，或尚未构造。</translation>
    </message>
    <message>
        <source>Reading it took more than %1 seconds, and was given up.</source>
        <translation>读取超过 %1 秒，已放弃。</translation>
    </message>
    <message>
        <source>%1 ends at line %2.</source>
        <translation>%1 在第 %2 行结束。</translation>
    </message>
    <message>
        <source>Its module has more than %L1 variables or kernels.</source>
        <translation>其模块的变量或核函数超过 %L1 个。</translation>
    </message>
    <message>
        <source>Its code for this GPU was built without -G.</source>
        <translation>其用于此 GPU 的代码构建时未使用 -G。</translation>
    </message>
    <message>
        <source>Its module has neither machine code nor PTX for this GPU.</source>
        <translation>其模块没有适用于此 GPU 的机器码或 PTX。</translation>
    </message>
    <message>
        <source>The driver would not load a copy of the kernel.</source>
        <translation>驱动程序拒绝加载该核函数的副本。</translation>
    </message>
    <message>
        <source>The driver would not launch a copy of the kernel.</source>
        <translation>驱动程序拒绝启动该核函数的副本。</translation>
    </message>
    <message>
        <source>The NVIDIA driver is too old. Fast conditions need driver 525 or later.</source>
        <translation>NVIDIA 驱动程序太旧。快速条件需要 525 或更高版本。</translation>
    </message>
    <message>
        <source>The agent did not see the program look this kernel up, and so does not know its module.</source>
        <translation>代理没有看到程序查找此核函数，因此不知道它的模块。</translation>
    </message>
    <message>
        <source>One kernel takes at most %1 fast conditions.</source>
        <translation>一个核函数最多可有 %1 个快速条件。</translation>
    </message>
    <message>
        <source>For so few warps, that is quicker than compiling this large kernel.</source>
        <translation>线程束很少时，这比编译这个大型核函数更快。</translation>
    </message>
    <message>
        <source>Compiling a copy of %1</source>
        <translation>正在编译 %1 的副本</translation>
    </message>
    <message>
        <source>The kernel was built without -G.</source>
        <translation>该核函数构建时未使用 -G。</translation>
    </message>
    <message>
        <source>Its memory was not saved. That takes a breakpoint in it before it starts.</source>
        <translation>其内存未保存。这需要在它开始之前就在其中设有断点。</translation>
    </message>
    <message>
        <source>Fast conditions</source>
        <translation>快速条件</translation>
    </message>
    <message>
        <source>Not installed: %1. Some conditions will be slow.</source>
        <translation>未安装：%1。部分条件会很慢。</translation>
    </message>
    <message>
        <source>Install the CUDA Toolkit&apos;s cuda-nvcc and cuda-cuobjdump packages.</source>
        <translation>请安装 CUDA Toolkit 的 cuda-nvcc 和 cuda-cuobjdump 软件包。</translation>
    </message>
    <message>
        <source>%1 is older than %2, and does not say where each warp is.</source>
        <translation>%1 早于 %2，不会报告各线程束的位置。</translation>
    </message>
    <message>
        <source>Install a newer one, and give its path with --debugger.</source>
        <translation>请安装较新的版本，并用 --debugger 给出其路径。</translation>
    </message>
    <message>
        <source>Driver release</source>
        <translation>驱动程序版本</translation>
    </message>
    <message>
        <source>Not known. Warplight needs %1 or later.</source>
        <translation>未知。Warplight 需要 %1 或更高版本。</translation>
    </message>
    <message>
        <source>Driver %1 is too old for replay and Grid Watch.</source>
        <translation>驱动程序 %1 太旧，不支持重放和网格监视。</translation>
    </message>
    <message>
        <source>Driver %1 is too old for fast conditions and replay.</source>
        <translation>驱动程序 %1 太旧，不支持快速条件和重放。</translation>
    </message>
    <message>
        <source>Install driver %1 or later.</source>
        <translation>请安装 %1 或更高版本的驱动程序。</translation>
    </message>
    <message>
        <source>The project&apos;s key “%1” has no effect. Did you mean “%2”?</source>
        <translation>项目中的键“%1”不起作用。您是指“%2”吗？</translation>
    </message>
    <message>
        <source>Its arguments have “%1”, which only a shell can do.</source>
        <translation>其参数含有“%1”，这只有 shell 才能处理。</translation>
    </message>
    <message>
        <source>%1 is neither UTF-8, nor UTF-16 with a byte order mark.</source>
        <translation>%1 既不是 UTF-8，也不是带字节顺序标记的 UTF-16。</translation>
    </message>
    <message>
        <source>Saving the project drops its comments, so the file as you wrote it is kept as %1.</source>
        <translation>保存项目会丢失其注释，因此您编写的文件已保留为 %1。</translation>
    </message>
    <message>
        <source>“%1” was changed both here and in the project&apos;s file. This window&apos;s value stays, and the file&apos;s was %2.</source>
        <translation>“%1”在此处和项目文件中都被更改。保留此窗口的值，文件中的值为 %2。</translation>
    </message>
    <message>
        <source>The code of the breakpoint at %1 is no longer in the file, so it stays on that line.</source>
        <translation>%1 处断点的代码已不在文件中，因此它留在该行。</translation>
    </message>
    <message>
        <source>Several of the program&apos;s files have a kernel of this name.</source>
        <translation>程序的多个文件中都有同名的核函数。</translation>
    </message>
    <message>
        <source>Its module has no PTX for this kernel. Build the kernel&apos;s file with -G.</source>
        <translation>其模块没有此核函数的 PTX。请用 -G 构建该核函数的文件。</translation>
    </message>
    <message>
        <source>The kernel launches kernels itself, which a copy of it cannot do.</source>
        <translation>该核函数自己会启动核函数，而它的副本做不到。</translation>
    </message>
    <message>
        <source>The kernel calls through a function pointer or a virtual table, which would lead back into the original code.</source>
        <translation>该核函数通过函数指针或虚表进行调用，这会回到原始代码中。</translation>
    </message>
    <message>
        <source>The kernel stores a function&apos;s address, which would lead other kernels into its copy.</source>
        <translation>该核函数会存储函数地址，这会把其他核函数引入它的副本。</translation>
    </message>
    <message>
        <source>The kernel calls %1, which was built without -G.</source>
        <translation>该核函数调用了 %1，而它构建时未使用 -G。</translation>
    </message>
    <message>
        <source>The driver runs other code than the %1 code that Warplight expected.</source>
        <translation>驱动程序运行的代码不是 Warplight 预期的 %1 代码。</translation>
    </message>
    <message>
        <source>Line %1 of its PTX cannot be read.</source>
        <translation>无法读取其 PTX 的第 %1 行。</translation>
    </message>
    <message>
        <source>Its machine code does not hold the PTX that it was made from. Build it with -G.</source>
        <translation>其机器码不含生成它的 PTX。请用 -G 构建。</translation>
    </message>
    <message>
        <source>The kernel uses constant memory in a way that a copy cannot follow (%1).</source>
        <translation>该核函数使用常量内存的方式是副本无法跟随的（%1）。</translation>
    </message>
    <message>
        <source>With --check: run to the end without a debugger, and report each finding once.</source>
        <translation>与 --check 一起使用：不带调试器运行到结束，每个发现报告一次。</translation>
    </message>
    <message>
        <source>Write the report to this file, where %p is the process and %r the rank.</source>
        <translation>将报告写入此文件，其中 %p 是进程，%r 是 rank。</translation>
    </message>
    <message>
        <source>--keep-going needs --check.</source>
        <translation>--keep-going 需要 --check。</translation>
    </message>
    <message>
        <source>--check needs a program after --, or --project, and does not go with --trace.</source>
        <translation>--check 需要 -- 之后的程序或 --project，且不能与 --trace 同用。</translation>
    </message>
    <message>
        <source>--check needs the agent, which --no-agent or the project has switched off.</source>
        <translation>--check 需要代理，但它已被 --no-agent 或项目关闭。</translation>
    </message>
    <message>
        <source>--keep-going runs without a debugger, and so takes no --break, --watch or --record.</source>
        <translation>--keep-going 不带调试器运行，因此不接受 --break、--watch 或 --record。</translation>
    </message>
    <message>
        <source>(%L1 times)</source>
        <translation>（%L1 次）</translation>
    </message>
    <message>
        <source>Not checked</source>
        <translation>未检查</translation>
    </message>
    <message>
        <source>“%1” is not a check. Choose from %2, or “all”.</source>
        <translation>“%1”不是一种检查。请从 %2 中选择，或使用“all”。</translation>
    </message>
    <message>
        <source>Checks need the agent, which could not be loaded into the program.</source>
        <translation>检查需要代理，但无法将它加载到程序中。</translation>
    </message>
    <message>
        <source>A graph failed with %1. Debug the program to see where.</source>
        <translation>一个图因 %1 而失败。请调试程序以查看位置。</translation>
    </message>
    <message>
        <source>Stopped by a check</source>
        <translation>因检查而停止</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 has called __trap() at %3. That ends the kernel, and every later CUDA call of this process will fail.</source>
        <translation>线程块 %2 的线程 %1 在 %3 调用了 __trap()。核函数因此结束，此进程之后的每个 CUDA 调用都会失败。</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 has overflowed its stack in %3.</source>
        <translation>线程块 %2 的线程 %1 在 %3 中发生了栈溢出。</translation>
    </message>
    <message>
        <source>That function calls itself at %1.</source>
        <translation>该函数在 %1 调用了自身。</translation>
    </message>
    <message>
        <source>The limit was set to %L1 bytes for each thread.</source>
        <translation>上限被设为每个线程 %L1 字节。</translation>
    </message>
    <message>
        <source>Raise the limit with cudaDeviceSetLimit(cudaLimitStackSize, bytes) before the launch, or use less stack.</source>
        <translation>请在启动前用 cudaDeviceSetLimit(cudaLimitStackSize, bytes) 提高上限，或减少栈的使用。</translation>
    </message>
    <message>
        <source>The launch gave %L1 bytes of dynamic shared memory. The memory check says how many are needed.</source>
        <translation>此次启动给了 %L1 字节的动态共享内存。内存检查会说明需要多少。</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 waits at the mbarrier on %3, for the end of a phase of parity %4.</source>
        <translation>线程块 %2 的线程 %1 在 %3 的 mbarrier 处等待奇偶性为 %4 的阶段结束。</translation>
    </message>
    <message>
        <source>%L1 of its %L2 arrivals are outstanding.</source>
        <translation>它的 %L2 次到达中还差 %L1 次。</translation>
    </message>
    <message>
        <source>It expects %L1 more bytes from asynchronous copies.</source>
        <translation>它还在等待异步复制带来 %L1 字节。</translation>
    </message>
    <message>
        <source>Asynchronous copies have brought %L1 bytes more than it was told to expect.</source>
        <translation>异步复制带来的数据比预告的多 %L1 字节。</translation>
    </message>
    <message>
        <source>a read</source>
        <translation>一次读取</translation>
    </message>
    <message>
        <source>a write</source>
        <translation>一次写入</translation>
    </message>
    <message>
        <source>an atomic update</source>
        <translation>一次原子更新</translation>
    </message>
    <message>
        <source>%1 in a graph</source>
        <translation>图中的 %1</translation>
    </message>
    <message>
        <source>launch %1 of %2</source>
        <translation>%2 的第 %1 次启动</translation>
    </message>
    <message>
        <source>%1 at %2, in thread %3 of block %4, %5.</source>
        <translation>%1：位于 %2，线程块 %4 的线程 %3，%5。</translation>
    </message>
    <message>
        <source>Out of bounds</source>
        <translation>越界</translation>
    </message>
    <message>
        <source>It is %1 beyond all of the block&apos;s shared memory.</source>
        <translation>这是%1，超出了该线程块的全部共享内存。</translation>
    </message>
    <message>
        <source>Use after free</source>
        <translation>释放后使用</translation>
    </message>
    <message>
        <source>Misaligned address</source>
        <translation>地址未对齐</translation>
    </message>
    <message>
        <source>It is %1 of %3 bytes at %2, which is not a multiple of that size.</source>
        <translation>这是%1，大小为 %3 字节，地址 %2 不是该大小的整数倍。</translation>
    </message>
    <message>
        <source>Race</source>
        <translation>竞争</translation>
    </message>
    <message>
        <source>Lost update</source>
        <translation>丢失的更新</translation>
    </message>
    <message>
        <source>Uninitialised read</source>
        <translation>未初始化的读取</translation>
    </message>
    <message>
        <source>Nothing has written there.</source>
        <translation>该处从未被写入。</translation>
    </message>
    <message>
        <source>It is %1 in %2, where no thread of the block has written yet.</source>
        <translation>这是对%2的%1，该线程块还没有任何线程写过该处。</translation>
    </message>
    <message>
        <source>New NaN</source>
        <translation>新的 NaN</translation>
    </message>
    <message>
        <source>It is computed from %1.</source>
        <translation>它由 %1 计算得出。</translation>
    </message>
    <message>
        <source>New infinity</source>
        <translation>新的无穷大</translation>
    </message>
    <message>
        <source>Barrier for a part of the block</source>
        <translation>只有部分线程块到达的屏障</translation>
    </message>
    <message>
        <source>Wrong lane mask</source>
        <translation>错误的通道掩码</translation>
    </message>
    <message>
        <source>a line that is not known</source>
        <translation>未知的一行</translation>
    </message>
    <message>
        <source>It is %1 at index %2, of %4 elements in %3.</source>
        <translation>这是%1，索引为 %2，而%3共有 %4 个元素。</translation>
    </message>
    <message>
        <source>It is %1 at %2.</source>
        <translation>这是%1，位于 %2。</translation>
    </message>
    <message>
        <source>Later threads do likewise, as far as thread %1 of block %2.</source>
        <translation>后面的线程也是如此，直到线程块 %2 的线程 %1。</translation>
    </message>
    <message>
        <source>shared memory</source>
        <translation>共享内存</translation>
    </message>
    <message>
        <source>the shared variable %1</source>
        <translation>共享变量 %1</translation>
    </message>
    <message>
        <source>It is %1 outside the function&apos;s local variables, %2 bytes from their start. They take %3 bytes.</source>
        <translation>这是%1，落在函数的局部变量之外，距其起点 %2 字节。这些变量共占 %3 字节。</translation>
    </message>
    <message>
        <source>The launch gave %1 bytes of dynamic shared memory, and at least %2 are needed.</source>
        <translation>此次启动给了 %1 字节的动态共享内存，而至少需要 %2 字节。</translation>
    </message>
    <message>
        <source>an access</source>
        <translation>一次访问</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 also reads and rewrites it at %3, and nothing orders the two. Use an atomic operation, such as atomicAdd().</source>
        <translation>线程块 %2 的线程 %1 也在 %3 读取并改写它，且两者之间没有确定的顺序。请使用原子操作，例如 atomicAdd()。</translation>
    </message>
    <message>
        <source>Thread %1 has gone on to the code behind it without waiting there.</source>
        <translation>线程 %1 没有在此等待，已继续执行后面的代码。</translation>
    </message>
    <message>
        <source>Thread %1 waits at another barrier, at %2.</source>
        <translation>线程 %1 在 %2 的另一个屏障处等待。</translation>
    </message>
    <message>
        <source>The mask %1 leaves out lane %2, which runs this.</source>
        <translation>掩码 %1 不包含正在执行此操作的通道 %2。</translation>
    </message>
    <message>
        <source>It reads lane %2, which the mask %1 leaves out.</source>
        <translation>它读取通道 %2，而掩码 %1 不包含该通道。</translation>
    </message>
    <message>
        <source>It is not among the kernels that the project limits checks to.</source>
        <translation>它不在项目限定要检查的核函数之列。</translation>
    </message>
    <message>
        <source>Nothing was found.</source>
        <translation>没有发现问题。</translation>
    </message>
    <message>
        <source>Findings: %L1.</source>
        <translation>发现：%L1 项。</translation>
    </message>
    <message>
        <source>The GPU had no room for %1 that the checks need, so some launches ran without them. Choose fewer checks or a smaller input.</source>
        <translation>GPU 容纳不下检查所需的 %1，因此有些启动未经检查。请减少检查项或缩小输入。</translation>
    </message>
    <message>
        <source>The checks took %1 of GPU memory.</source>
        <translation>检查占用了 %1 的 GPU 内存。</translation>
    </message>
    <message>
        <source>Its module has no PTX for this GPU. If it is your own, build it with -lineinfo.</source>
        <translation>它的模块没有适用于此 GPU 的 PTX。如果它是您自己的模块，请用 -lineinfo 构建。</translation>
    </message>
    <message>
        <source>A finding lacks its “kind” or its “message”.</source>
        <translation>某个发现缺少“kind”或“message”。</translation>
    </message>
    <message>
        <source>It is not a JSON report of Warplight&apos;s.</source>
        <translation>它不是 Warplight 的 JSON 报告。</translation>
    </message>
    <message>
        <source>Cannot open the report %1. %2</source>
        <translation>无法打开报告 %1。%2</translation>
    </message>
    <message>
        <source>It synchronises in a way that the check does not model (%1).</source>
        <translation>它使用了此检查未建模的同步方式（%1）。</translation>
    </message>
    <message>
        <source>It writes memory in a way that the check does not follow (%1).</source>
        <translation>它以此检查不跟踪的方式写入内存（%1）。</translation>
    </message>
    <message>
        <source>This Warplight was built without nvcc, and so has no checks.</source>
        <translation>此 Warplight 构建时没有 nvcc，因此不含检查功能。</translation>
    </message>
    <message>
        <source>Rank: %1
</source>
        <translation>Rank：%1
</translation>
    </message>
    <message>
        <source>Python</source>
        <translation>Python</translation>
    </message>
    <message>
        <source>rank %1</source>
        <translation>rank %1</translation>
    </message>
    <message>
        <source>process %1</source>
        <translation>进程 %1</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>It was called from %1.</source>
        <translation>它是从 %1 调用的。</translation>
    </message>
    <message>
        <source>The kernel was launched from %1.</source>
        <translation>该核函数是从 %1 启动的。</translation>
    </message>
    <message>
        <source>The kernel was probably launched from %1.</source>
        <translation>该核函数可能是从 %1 启动的。</translation>
    </message>
    <message>
        <source>%1 comes from an installed library, which has no variables to show. Look at what your own code has passed to it.</source>
        <translation>%1 来自已安装的库，没有可显示的变量。请查看您自己的代码传给它的内容。</translation>
    </message>
    <message>
        <source>%1 has come with a package, and has no lines or variables.</source>
        <translation>%1 来自软件包，没有行号和变量。</translation>
    </message>
    <message>
        <source>The script %1 names the interpreter %2, which does not exist.</source>
        <translation>脚本 %1 指定的解释器 %2 不存在。</translation>
    </message>
    <message>
        <source>The interpreter of %1 is itself a script, more than %2 times over.</source>
        <translation>%1 的解释器本身也是脚本，且嵌套超过 %2 层。</translation>
    </message>
    <message>
        <source>%1 is neither a compiled program nor a script. A script names its interpreter in a first line such as “#!/bin/sh”.</source>
        <translation>%1 既不是已编译的程序，也不是脚本。脚本要在第一行指定解释器，例如“#!/bin/sh”。</translation>
    </message>
    <message>
        <source>The breakpoint at %1 was never hit: no process of rank %2 was debugged.</source>
        <translation>位于 %1 的断点从未命中：没有 rank 为 %2 的进程被调试。</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>正在启动</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>正在运行</translation>
    </message>
    <message>
        <source>Stopped at %1</source>
        <translation>停在 %1</translation>
    </message>
    <message>
        <source>Go to Function</source>
        <translation>转到函数</translation>
    </message>
    <message>
        <source>No function in the program&apos;s own source has that in its name.</source>
        <translation>程序自身的源代码中没有名称包含该文本的函数。</translation>
    </message>
    <message>
        <source>Type a part of the name of a function or a kernel.</source>
        <translation>请输入函数或内核名称的一部分。</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>The next statement can be set only in the innermost frame of a host thread.</source>
        <translation>只能在主机线程的最内层栈帧中设置下一条语句。</translation>
    </message>
    <message>
        <source>%1 is not a line of %2, so the next statement cannot be set there.</source>
        <translation>%1 不是 %2 中的行，因此无法在那里设置下一条语句。</translation>
    </message>
    <message>
        <source>Stopped at an exception</source>
        <translation>已在异常处停止</translation>
    </message>
    <message>
        <source>Uncaught exception</source>
        <translation>未捕获的异常</translation>
    </message>
    <message>
        <source>This tensor&apos;s strides do not let it be drawn as one table. Give a shape and strides for a slice of it.</source>
        <translation>此张量的步长使其无法绘制为一张表。请为它的某个切片指定形状和步长。</translation>
    </message>
    <message>
        <source>A tensor can be read only with Python in the debugger.</source>
        <translation>只有调试器支持 Python 时才能读取张量。</translation>
    </message>
    <message>
        <source>This tensor is undefined, sparse or quantized, or its layout is not known.</source>
        <translation>此张量未定义、是稀疏张量或量化张量，或者其内存布局未知。</translation>
    </message>
    <message>
        <source>This tensor has no elements in memory.</source>
        <translation>此张量在内存中没有元素。</translation>
    </message>
    <message>
        <source>%1 returned</source>
        <translation>%1 的返回值</translation>
    </message>
    <message>
        <source>In all, %1 blocks have threads that wait at a barrier.</source>
        <translation>共有 %1 个线程块中有线程在屏障处等待。</translation>
    </message>
    <message>
        <source>Its what() is “%1”.</source>
        <translation>它的 what() 是“%1”。</translation>
    </message>
    <message>
        <source>An exception is thrown at %1. Its type cannot be read.</source>
        <translation>%1 处抛出了异常。无法读取其类型。</translation>
    </message>
    <message>
        <source>An exception of type %1 is thrown at %2.</source>
        <translation>%2 处抛出了 %1 类型的异常。</translation>
    </message>
    <message>
        <source>Nothing catches an exception, whose type cannot be read.</source>
        <translation>有一个异常未被捕获，且无法读取其类型。</translation>
    </message>
    <message>
        <source>Nothing catches an exception of type %1.</source>
        <translation>有一个 %1 类型的异常未被捕获。</translation>
    </message>
    <message>
        <source>It was thrown at %1.</source>
        <translation>它是在 %1 处抛出的。</translation>
    </message>
    <message>
        <source>It was thrown again at %1.</source>
        <translation>它是在 %1 处再次抛出的。</translation>
    </message>
    <message>
        <source>The line that threw it is no longer on the stack.</source>
        <translation>抛出它的那一行已不在调用栈上。</translation>
    </message>
    <message>
        <source>To stop at its first throw, switch on Debug → Break on Thrown Exceptions.</source>
        <translation>要在它首次抛出时停止，请打开“调试 → 抛出异常时中断”。</translation>
    </message>
    <message>
        <source>This lasts only until the program is restarted.</source>
        <translation>此设置仅在程序重新启动之前有效。</translation>
    </message>
    <message>
        <source>This is kept when the program is restarted, until you quit Warplight.</source>
        <translation>重新启动程序后此设置仍会保留，直到退出 Warplight。</translation>
    </message>
    <message>
        <source>Set again: %1</source>
        <translation>已重新设置：%1</translation>
    </message>
    <message>
        <source>Could not be set again: %1. %2</source>
        <translation>无法重新设置：%1。%2</translation>
    </message>
    <message>
        <source>The map has no such key.</source>
        <translation>映射中没有该键。</translation>
    </message>
    <message>
        <source>Only numbers and strings can be looked up in a map. Expand the map to see its elements.</source>
        <translation>只能在映射中查找数字和字符串。请展开映射以查看其元素。</translation>
    </message>
    <message>
        <source>The search took more than %1 seconds. Type more of the name.</source>
        <translation>搜索耗时超过 %1 秒。请输入名称的更多部分。</translation>
    </message>
    <message>
        <source>Fast</source>
        <translation>快</translation>
    </message>
    <message>
        <source>Not set</source>
        <translation>未设置</translation>
    </message>
    <message>
        <source>Pending</source>
        <translation>待定</translation>
    </message>
    <message>
        <source>at a barrier</source>
        <translation>在屏障处</translation>
    </message>
    <message>
        <source>--log needs a program that runs under the debugger.</source>
        <translation>--log 需要在调试器下运行的程序。</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>日志</translation>
    </message>
    <message>
        <source>Later rows that were not kept: %L1</source>
        <translation>之后未保留的记录：%L1</translation>
    </message>
    <message>
        <source>“%1” needs a place, and after it an expression to log.</source>
        <translation>“%1”需要一个位置，其后还需要一个要记录的表达式。</translation>
    </message>
    <message>
        <source>The header of %1 is damaged.</source>
        <translation>%1 的文件头已损坏。</translation>
    </message>
    <message>
        <source>%1 is not a regular file.</source>
        <translation>%1 不是普通文件。</translation>
    </message>
    <message>
        <source>%1 is an archive, as from numpy.savez or torch.save. Save one array with numpy.save.</source>
        <translation>%1 是归档文件，例如由 numpy.savez 或 torch.save 生成。请用 numpy.save 保存单个数组。</translation>
    </message>
    <message>
        <source>%1 is not a NumPy file. Save the array with numpy.save.</source>
        <translation>%1 不是 NumPy 文件。请用 numpy.save 保存数组。</translation>
    </message>
    <message>
        <source>The array in %1 has no elements.</source>
        <translation>%1 中的数组没有元素。</translation>
    </message>
    <message>
        <source>The elements of %1 are not plain numbers. Convert them with astype(float).</source>
        <translation>%1 的元素不是普通数字。请用 astype(float) 转换。</translation>
    </message>
    <message>
        <source>%1 is cut short. It should hold %2 elements.</source>
        <translation>%1 已被截断。它应包含 %2 个元素。</translation>
    </message>
    <message>
        <source>%1 is in Fortran&apos;s order and over 1 GiB. Save it with numpy.ascontiguousarray.</source>
        <translation>%1 采用 Fortran 顺序且超过 1 GiB。请先用 numpy.ascontiguousarray 转换再保存。</translation>
    </message>
    <message>
        <source>Values can be logged only at a line or a function.</source>
        <translation>只能在某一行或某个函数处记录值。</translation>
    </message>
    <message>
        <source>“%1” is not a tolerance such as 1e-4 or 0.5%.</source>
        <translation>“%1”不是 1e-4 或 0.5% 这样的容差。</translation>
    </message>
    <message>
        <source>Before: %1</source>
        <translation>之前：%1</translation>
    </message>
    <message>
        <source>Log on This Line</source>
        <translation>在此行记录</translation>
    </message>
    <message>
        <source>It uses the GPU&apos;s own heap, which cannot be saved. Allocate before the launch instead.</source>
        <translation>它使用 GPU 自己的堆，而堆无法保存。请改为在启动前分配。</translation>
    </message>
    <message>
        <source>%1 To reach another block, restart with a breakpoint that is limited to it.</source>
        <translation>%1 要到达其他线程块，请设置仅限于该块的断点并重新启动。</translation>
    </message>
    <message>
        <source>This is launch %L1 of the kernel, and launches came too fast to save each. Choose Debug → Run Again and Save This Launch.</source>
        <translation>这是该内核的第 %L1 次启动，启动过于频繁，无法逐次保存。请选择 调试 → 重新运行并保存本次启动。</translation>
    </message>
    <message>
        <source>Another host thread could not be kept waiting any longer, and has gone on with a CUDA call.</source>
        <translation>无法让另一个主机线程继续等待，它已继续执行 CUDA 调用。</translation>
    </message>
    <message>
        <source>Other work was in flight on the GPU when it began, and did not end within a second. Call cudaDeviceSynchronize() before the launch.</source>
        <translation>它开始时 GPU 上还有其他工作，且未在一秒内结束。请在启动前调用 cudaDeviceSynchronize()。</translation>
    </message>
    <message>
        <source>Another GPU or context had work in flight when it began, and a replay would undo that work. Let the program wait for that work before the launch.</source>
        <translation>它开始时另一个 GPU 或上下文上还有工作，重放会撤销这些工作。请让程序在启动前等待这些工作完成。</translation>
    </message>
    <message>
        <source>Another host thread was in a CUDA call when it began, and did not return within a second. Let the program wait for that thread before the launch.</source>
        <translation>它开始时另一个主机线程正在执行 CUDA 调用，且未在一秒内返回。请让程序在启动前等待该线程。</translation>
    </message>
    <message>
        <source>The program shares GPU memory with a graphics API, and that is not saved.</source>
        <translation>程序与图形 API 共享 GPU 内存，这部分内存不会被保存。</translation>
    </message>
    <message>
        <source>The NVIDIA driver is too old. Replay needs driver 555 or later.</source>
        <translation>NVIDIA 驱动程序过旧。重放需要 555 或更高版本的驱动程序。</translation>
    </message>
    <message>
        <source>A graph was being captured, and saving memory would have spoiled the capture. Stop in a launch from before or after the capture.</source>
        <translation>当时正在捕获图，保存内存会破坏捕获。请在捕获之前或之后的启动中停止。</translation>
    </message>
    <message>
        <source>It ran for %1 s without a stop, so the host was let go. It may have been waiting for the host.</source>
        <translation>它运行了 %1 秒仍未停止，因此已放行主机。它可能一直在等待主机。</translation>
    </message>
    <message>
        <source>It did not end while the host was held, so the host was let go. It may be waiting for the host. If it is only slow, raise replayPatienceSeconds in the project file.</source>
        <translation>主机被挂起期间它没有结束，因此已放行主机。它可能在等待主机。如果只是较慢，请在项目文件中调高 replayPatienceSeconds。</translation>
    </message>
    <message>
        <source>There was no room to save its %1 of memory, on the GPU or the host. Free some, or use a smaller input.</source>
        <translation>GPU 和主机上都没有空间保存它的 %1 内存。请释放一些内存，或使用较小的输入。</translation>
    </message>
    <message>
        <source>The driver would not copy its memory.</source>
        <translation>驱动程序拒绝复制它的内存。</translation>
    </message>
    <message>
        <source>The driver would not put the saved memory back, so the program&apos;s GPU memory is now from two different moments. Restart the program. If it goes on, the launch fails.</source>
        <translation>驱动程序拒绝恢复已保存的内存，因此程序的 GPU 内存现在来自两个不同的时刻。请重新启动程序。如果继续运行，本次启动会失败。</translation>
    </message>
    <message>
        <source>%1 is not repeatable. On the same input, the replay has left other values. Bytes that differ: %2, the first at %3. A race or the order of atomics can do that, and so can reading a clock. The program goes on with the result of the first run.</source>
        <translation>%1 不可重复。输入相同，重放却得到了不同的值。不同的字节数：%2，第一个位于 %3。竞争、原子操作的顺序或读取时钟都可能造成这种情况。程序将使用第一次运行的结果继续。</translation>
    </message>
    <message>
        <source>Record values at a place in host or GPU code, without stopping. Repeatable.</source>
        <translation>在主机或 GPU 代码的某处记录值而不停止。可重复。</translation>
    </message>
    <message>
        <source>Without a window: from the first stop, step back over so many lines.</source>
        <translation>无窗口：从第一次停止处后退这么多行。</translation>
    </message>
    <message>
        <source>Without a window: list a local&apos;s values in the focused thread, up to the stop. Repeatable.</source>
        <translation>无窗口：列出焦点线程中某局部变量在停止之前的各个值。可重复。</translation>
    </message>
    <message>
        <source>Without a window: find the last write to this GPU memory. The program may run twice.</source>
        <translation>无窗口：查找对此 GPU 内存的最后一次写入。程序可能运行两次。</translation>
    </message>
    <message>
        <source>Compile this file with -G, and launch its kernels in place of the program&apos;s. Repeatable.</source>
        <translation>用 -G 编译此文件，并以其内核代替程序中的内核启动。可重复。</translation>
    </message>
    <message>
        <source>The compile_commands.json that tells --rebuild how.</source>
        <translation>告诉 --rebuild 如何编译的 compile_commands.json。</translation>
    </message>
    <message>
        <source>--back takes a number from 1, not “%1”.</source>
        <translation>--back 接受不小于 1 的数字，而不是“%1”。</translation>
    </message>
    <message>
        <source>--who-wrote takes one expression.</source>
        <translation>--who-wrote 接受一个表达式。</translation>
    </message>
    <message>
        <source>--back, --history and --who-wrote need a program that runs under the debugger, and do not go with --record or --screenshot.</source>
        <translation>--back、--history 和 --who-wrote 需要在调试器下运行的程序，且不能与 --record 或 --screenshot 同用。</translation>
    </message>
    <message>
        <source>--rebuild needs a program that runs under the debugger.</source>
        <translation>--rebuild 需要在调试器下运行的程序。</translation>
    </message>
    <message>
        <source>block %1, thread %2</source>
        <translation>线程块 %1，线程 %2</translation>
    </message>
    <message>
        <source>Rebuilt</source>
        <translation>已重新编译</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>%1 (line %2)</source>
        <translation>%1（第 %2 行）</translation>
    </message>
    <message>
        <source>A copy wrote %1, at %2.</source>
        <translation>一次复制写入了 %1，位于 %2。</translation>
    </message>
    <message>
        <source>A fill wrote %1, at %2.</source>
        <translation>一次填充写入了 %1，位于 %2。</translation>
    </message>
    <message>
        <source>a graph</source>
        <translation>一个图</translation>
    </message>
    <message>
        <source>a launch of %1</source>
        <translation>%1 的一次启动</translation>
    </message>
    <message>
        <source>It became %1 in %2, made at %3. The thread is known only for plain writes in code built with -G.</source>
        <translation>它在%2中变为 %1，发起于 %3。只有用 -G 构建的代码中的普通写入才能确定线程。</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 wrote %3, at %4 in %5.</source>
        <translation>线程块 %2 的线程 %1 写入了 %3，位于 %5 中的 %4。</translation>
    </message>
    <message>
        <source>Running the launch with the other code</source>
        <translation>正在用另一份代码运行这次启动</translation>
    </message>
    <message>
        <source>The other code could not be run, so nothing was compared. %1</source>
        <translation>另一份代码无法运行，因此没有进行比较。%1</translation>
    </message>
    <message>
        <source>The two results were not compared: the GPU has no room for both, or would not run the comparison.</source>
        <translation>未比较两份结果：GPU 容纳不下两者，或未能运行比较。</translation>
    </message>
    <message>
        <source>a variable of the module</source>
        <translation>模块的一个变量</translation>
    </message>
    <message>
        <source>Stopped after the last launch or copy before your question</source>
        <translation>已停在提问之前的最后一次启动或复制之后</translation>
    </message>
    <message>
        <source>GPU threads have reached the logpoint at %1, and were not logged. %2</source>
        <translation>GPU 线程到达了 %1 处的日志点，但未被记录。%2</translation>
    </message>
    <message>
        <source>Element %1 of %2</source>
        <translation>%2 的元素 %1</translation>
    </message>
    <message>
        <source>%1 was read, and is %2</source>
        <translation>%1 被读取，值为 %2</translation>
    </message>
    <message>
        <source>%1 was set to %2</source>
        <translation>%1 被设为 %2</translation>
    </message>
    <message>
        <source>Stopped in a replay</source>
        <translation>已在重放中停下</translation>
    </message>
    <message>
        <source>This is the start of the launch, and the thread&apos;s past ends here.</source>
        <translation>这里是启动的开头，该线程的历史到此为止。</translation>
    </message>
    <message>
        <source>The thread is in the kernel itself, which nothing has called.</source>
        <translation>该线程位于内核本身，没有调用者。</translation>
    </message>
    <message>
        <source>Looking for the writer of %1</source>
        <translation>正在查找 %1 的写入者</translation>
    </message>
    <message>
        <source>No thread has written %1 in this replay, unless with a bulk copy.</source>
        <translation>在这次重放中没有线程写入 %1，除非是通过批量复制。</translation>
    </message>
    <message>
        <source>In the replay, that thread did not write there. The kernel does not do the same each time.</source>
        <translation>在重放中，该线程没有写入那里。此内核每次的行为并不相同。</translation>
    </message>
    <message>
        <source>In the replay, this thread took another path and ended earlier.</source>
        <translation>在重放中，此线程走了另一条路径并提前结束。</translation>
    </message>
    <message>
        <source>The stop is not among the thread&apos;s last %L1 statements, which is as far as Warplight searches.</source>
        <translation>这次停止不在该线程最后的 %L1 条语句之中，Warplight 最多只查找这么多。</translation>
    </message>
    <message>
        <source>In the replay, this thread took another path and never came to %1.</source>
        <translation>在重放中，此线程走了另一条路径，从未到达 %1。</translation>
    </message>
    <message>
        <source>This may not be the same past. In the replay, the thread came to %1 with other values in: %2. A race, a value that you have changed, or one that was never set can do that.</source>
        <translation>这可能不是同一段历史。在重放中，线程到达 %1 时以下变量的值不同：%2。竞争、您改过的值或从未赋值的变量都可能造成这种情况。</translation>
    </message>
    <message>
        <source>The thread comes to %1 with these same values %2 times. Warplight has taken the first for your stop.</source>
        <translation>该线程以相同的值到达 %1 共 %2 次。Warplight 将第一次视为您停下的位置。</translation>
    </message>
    <message>
        <source>This launch has %1 blocks of %2 threads.</source>
        <translation>这次启动有 %1 个线程块，每块 %2 个线程。</translation>
    </message>
    <message>
        <source>This is not the same past. In the replay, the thread has taken another path, as a race can cause. It stands after as many statements as you asked for.</source>
        <translation>这不是同一段历史。在重放中，线程走了另一条路径，竞争可能导致这种情况。它停在您所要求的语句数之后。</translation>
    </message>
    <message>
        <source>The copy of the kernel could not be run. %1</source>
        <translation>内核的副本无法运行。%1</translation>
    </message>
    <message>
        <source>Recording the thread&apos;s past</source>
        <translation>正在记录该线程的历史</translation>
    </message>
    <message>
        <source>%1 has no address in memory. %2</source>
        <translation>%1 在内存中没有地址。%2</translation>
    </message>
    <message>
        <source>%1 is not a number. Name one of its members.</source>
        <translation>%1 不是数值。请指定它的某个成员。</translation>
    </message>
    <message>
        <source>The length after @ must be 1 or more.</source>
        <translation>@ 后的长度必须不小于 1。</translation>
    </message>
    <message>
        <source>%1 is not in the GPU&apos;s global or shared memory.</source>
        <translation>%1 不在 GPU 的全局内存或共享内存中。</translation>
    </message>
    <message>
        <source>byte %1 of shared memory</source>
        <translation>共享内存的第 %1 字节</translation>
    </message>
    <message>
        <source>On this line, nvcc&apos;s debug information names a wrong register for it. History and Grid Watch have its value.</source>
        <translation>在此行，nvcc 的调试信息为它给出了错误的寄存器。“历史”和“网格监视”中有它的值。</translation>
    </message>
    <message>
        <source>The suspect is thread %1 of block %2, whose address lies in the 4 GiB from %3 on, far from the other lanes&apos;.</source>
        <translation>可疑的是线程块 %2 的线程 %1，其地址位于从 %3 开始的 4 GiB 内，远离其他通道的地址。</translation>
    </message>
    <message>
        <source>The folder %1 does not exist.</source>
        <translation>文件夹 %1 不存在。</translation>
    </message>
    <message>
        <source>The driver gives the GPU no access to the log, or another GPU of this process has it.</source>
        <translation>驱动程序不允许 GPU 访问日志，或日志已被此进程的另一个 GPU 占用。</translation>
    </message>
    <message>
        <source>%1 is very large, so its findings are listed without a stop. To stop at them, limit the checks to this kernel. Compiling it then takes minutes.</source>
        <translation>%1 非常大，因此只列出其问题而不停下。若要在问题处停下，请将检查限定于此内核，届时编译需要几分钟。</translation>
    </message>
    <message>
        <source>Stopped after the write to %1</source>
        <translation>已停在写入 %1 之后</translation>
    </message>
    <message>
        <source>This launch has changed it, but none of the last %L1 writes in the replay gave this value. Its threads may race, or use a bulk copy.</source>
        <translation>这次启动改变了它，但重放中最后 %L1 次写入都没有得到此值。其线程可能存在竞争，或使用了批量复制。</translation>
    </message>
    <message>
        <source>This run has not made the same allocation, so the program does not do the same each time.</source>
        <translation>这次运行没有进行相同的分配，可见程序每次的行为并不相同。</translation>
    </message>
    <message>
        <source>In this run, the last write gave %1. The program does not do the same each time, or the host writes to this memory directly.</source>
        <translation>在这次运行中，最后一次写入的是 %1。程序每次的行为并不相同，或主机直接写入了此内存。</translation>
    </message>
    <message>
        <source>The search for the writer did not come to its end.</source>
        <translation>对写入者的查找未能完成。</translation>
    </message>
    <message>
        <source>The data breakpoint on %1 does not see every kernel. %2</source>
        <translation>%1 上的数据断点无法覆盖所有内核。%2</translation>
    </message>
    <message>
        <source>It sees the kernels that were built with -G, and no copies or fills.</source>
        <translation>它只覆盖用 -G 构建的内核，不包括复制和填充。</translation>
    </message>
    <message>
        <source>It was set while a kernel was running, and the GPU takes it over at the next launch, or after Restart Launch.</source>
        <translation>它是在内核运行期间设置的，GPU 将在下一次启动或“重放本次启动”之后接管它。</translation>
    </message>
    <message>
        <source>The GPU takes it over only if Warplight launches the program with its agent.</source>
        <translation>只有 Warplight 带着代理启动程序时，GPU 才会接管它。</translation>
    </message>
    <message>
        <source>This cuda-gdb has no Python. In GPU code built with -rdc, it may then show wrong values for variables on the stack.</source>
        <translation>此 cuda-gdb 不带 Python。对于用 -rdc 构建的 GPU 代码，它显示的栈上变量的值可能有误。</translation>
    </message>
    <message>
        <source>Rebuilding a file needs cuda-gdb and the agent.</source>
        <translation>重新编译文件需要 cuda-gdb 和代理。</translation>
    </message>
    <message>
        <source>Compiling %1</source>
        <translation>正在编译 %1</translation>
    </message>
    <message>
        <source>%1 does not compile.</source>
        <translation>%1 无法通过编译。</translation>
    </message>
    <message>
        <source>This needs the agent, and a kernel that has been launched with a breakpoint set.</source>
        <translation>这需要代理，以及一个在设有断点时启动过的内核。</translation>
    </message>
    <message>
        <source>No build was found that compiles %1 with nvcc.</source>
        <translation>未找到用 nvcc 编译 %1 的构建。</translation>
    </message>
    <message>
        <source>%1 has no kernel. Choose the file with the kernel that calls this code.</source>
        <translation>%1 中没有内核。请选择调用这段代码的内核所在的文件。</translation>
    </message>
    <message>
        <source>%1 That needs a new build of the program, and a restart.</source>
        <translation>%1 这需要重新构建并重启程序。</translation>
    </message>
    <message>
        <source>Several modules have a kernel named %1, and it is not known which is this file&apos;s.</source>
        <translation>多个模块都有名为 %1 的内核，无法确定哪一个属于此文件。</translation>
    </message>
    <message>
        <source>The parameters of %1 in the source are not those in the program. Build it again.</source>
        <translation>源代码中 %1 的参数与程序中的不同。请重新构建。</translation>
    </message>
    <message>
        <source>The variable %1 has another size in the source than in the program. Build it again.</source>
        <translation>变量 %1 在源代码中的大小与程序中的不同。请重新构建。</translation>
    </message>
    <message>
        <source>%1 runs as the program has it, and not as it was rebuilt. %2</source>
        <translation>%1 按程序中原有的代码运行，而不是重新编译后的代码。%2</translation>
    </message>
    <message>
        <source>The kernel&apos;s code is not known.</source>
        <translation>内核的代码未知。</translation>
    </message>
    <message>
        <source>This launch runs the optimised code. Rebuild its file for debugging first.</source>
        <translation>这次启动运行的是优化后的代码。请先为调试重新编译其文件。</translation>
    </message>
    <message>
        <source>The kernel is optimised, and its past can be followed only with -G. Rebuild its file for debugging.</source>
        <translation>此内核经过优化，只有使用 -G 才能追溯其历史。请为调试重新编译其文件。</translation>
    </message>
    <message>
        <source>The launch can write to %1 of GPU memory, and the budget for saving it is %2. The project&apos;s properties can raise it.</source>
        <translation>这次启动可能写入 %1 的 GPU 内存，而保存预算为 %2。可在项目属性中提高预算。</translation>
    </message>
    <message>
        <source>Launches came too fast to save each. Switch on “Save every launch” in the project&apos;s properties, and restart.</source>
        <translation>启动过于频繁，无法逐一保存。请在项目属性中打开“保存每次可能停下的启动”，然后重启。</translation>
    </message>
    <message>
        <source>The launch points into more than %L1 allocations.</source>
        <translation>这次启动指向的分配超过 %L1 个。</translation>
    </message>
    <message>
        <source>It has written to %1, which was not saved because no argument points into it. Choose Debug → Run Again and Save This Launch.</source>
        <translation>它写入了 %1，而由于没有参数指向那里，该处未被保存。请选择“调试 → 重新运行并保存本次启动”。</translation>
    </message>
    <message>
        <source>The driver would not run the kernel that checks the memory which is not saved.</source>
        <translation>驱动程序未能运行用于检查未保存内存的内核。</translation>
    </message>
    <message>
        <source>At most %1 data breakpoints can be on GPU memory.</source>
        <translation>GPU 内存上最多只能有 %1 个数据断点。</translation>
    </message>
    <message>
        <source>Cannot read the compile commands in %1. %2</source>
        <translation>无法读取 %1 中的编译命令。%2</translation>
    </message>
    <message>
        <source>It is not a list.</source>
        <translation>它不是列表。</translation>
    </message>
    <message>
        <source>The command for %1 does not run nvcc.</source>
        <translation>%1 的命令没有运行 nvcc。</translation>
    </message>
    <message>
        <source>The parameters of %1 have changed, or the kernel is gone.</source>
        <translation>%1 的参数已改变，或该内核已不存在。</translation>
    </message>
    <message>
        <source>The layout of a type in the parameter “%1” of %2 has changed.</source>
        <translation>%2 的参数“%1”中某个类型的布局已改变。</translation>
    </message>
    <message>
        <source>The module&apos;s variable %1 is new, or has another type or first value.</source>
        <translation>模块变量 %1 是新增的，或其类型或初始值已改变。</translation>
    </message>
    <message>
        <source>Only a value of 32 or 64 bits that is not a constant can be recorded in optimised code.</source>
        <translation>在优化代码中只能记录非常量的 32 位或 64 位值。</translation>
    </message>
    <message>
        <source>The code of lines %1 and %2 cannot be told apart.</source>
        <translation>无法区分第 %1 行和第 %2 行的代码。</translation>
    </message>
    <message>
        <source>This kernel is optimised, so its variables have no names. Record $loaded or $stored for the line&apos;s first access to global memory, or $result for the last float that it computes.</source>
        <translation>此内核经过优化，变量没有名字。可记录 $loaded 或 $stored 以获得该行对全局内存的首次访问，或记录 $result 以获得它算出的最后一个浮点数。</translation>
    </message>
    <message>
        <source>The optimised code of %1 has no such value.</source>
        <translation>%1 的优化代码中没有这样的值。</translation>
    </message>
    <message>
        <source>A logpoint in a kernel takes at most %1 expressions.</source>
        <translation>内核中的日志点最多接受 %1 个表达式。</translation>
    </message>
    <message>
        <source>The kernel has more than %L1 statements of your own code.</source>
        <translation>此内核中您自己的代码超过 %L1 条语句。</translation>
    </message>
    <message>
        <source>Values over &amp;Time</source>
        <translation>值随时间的变化(&amp;T)</translation>
    </message>
    <message>
        <source>Where Did This Come From?</source>
        <translation>它从何而来？</translation>
    </message>
    <message>
        <source>Who Wrote This?</source>
        <translation>是谁写入的？</translation>
    </message>
    <message>
        <source>It points into memory that the program has exported, and that a process outside this run may be using.</source>
        <translation>它指向程序已导出的内存，本次运行之外的进程可能正在使用这些内存。</translation>
    </message>
    <message>
        <source>The program has imported memory from a process that Warplight cannot keep waiting, and a replay could undo that process&apos;s work.</source>
        <translation>程序从 Warplight 无法令其等待的进程导入了内存，重放可能会撤销该进程的工作。</translation>
    </message>
    <message>
        <source>It points into memory from cuMemMap, and the program shares such memory with other processes, which Warplight cannot keep waiting.</source>
        <translation>它指向由 cuMemMap 映射的内存，而程序与 Warplight 无法令其等待的其他进程共享此类内存。</translation>
    </message>
    <message>
        <source>Another process that shares its memory did not come to rest when it began. Let that process run, and have the program wait for its GPU work before the launch.</source>
        <translation>它开始时，与其共享内存的另一个进程未能停下。请让该进程继续运行，并让程序在启动前等待该进程的 GPU 工作。</translation>
    </message>
    <message>
        <source>Open the findings of JSON reports in the window.</source>
        <translation>在窗口中打开 JSON 报告里的发现。</translation>
    </message>
    <message>
        <source>There is not enough memory. “ulimit -v” may be limiting it.</source>
        <translation>内存不足。可能受到“ulimit -v”的限制。</translation>
    </message>
    <message>
        <source>A thread could not be started, for lack of memory or by “ulimit -u”.</source>
        <translation>无法启动线程，原因是内存不足或受“ulimit -u”限制。</translation>
    </message>
    <message>
        <source>Too few files may be open at once. “ulimit -n” raises that limit.</source>
        <translation>允许同时打开的文件太少。“ulimit -n”可提高该限制。</translation>
    </message>
    <message>
        <source>No launch of a kernel was seen.</source>
        <translation>未看到任何核函数启动。</translation>
    </message>
    <message>
        <source>%L1 of %L2 launches were checked for %3</source>
        <translation>%L2 次启动中有 %L1 次做了 %3 检查</translation>
    </message>
    <message>
        <source>%L1 for %2</source>
        <translation>%L1 次做了 %2 检查</translation>
    </message>
    <message>
        <source>The program has failed: %1.</source>
        <translation>程序失败：%1。</translation>
    </message>
    <message>
        <source>The program has ended with status 0.</source>
        <translation>程序已结束，状态为 0。</translation>
    </message>
    <message>
        <source>The program has not ended.</source>
        <translation>程序尚未结束。</translation>
    </message>
    <message>
        <source>So the checks can tell nothing.</source>
        <translation>因此检查无法给出结论。</translation>
    </message>
    <message>
        <source>The checks have not found the cause, which may lie in what they do not see.</source>
        <translation>检查没有找到原因，原因可能在检查看不到的部分。</translation>
    </message>
    <message>
        <source>What was checked shows no finding, but the rest is not known.</source>
        <translation>已检查的部分没有发现，但其余部分未知。</translation>
    </message>
    <message>
        <source>There is no finding so far.</source>
        <translation>目前没有发现。</translation>
    </message>
    <message>
        <source>Any kernel</source>
        <translation>任何核函数</translation>
    </message>
    <message>
        <source>A process that uses CUDA has gone on after the program&apos;s end.</source>
        <translation>有一个使用 CUDA 的进程在程序结束后仍在运行。</translation>
    </message>
    <message>
        <source>Launch %1 of %2, or work before it, failed with %3. Debug the program to see where.</source>
        <translation>%2 的第 %1 次启动或其之前的工作因 %3 而失败。请调试程序以查看位置。</translation>
    </message>
    <message>
        <source>It has given up waiting at an mbarrier, for the end of a phase of parity %1.</source>
        <translation>它已放弃在 mbarrier 处等待奇偶性为 %1 的阶段结束。</translation>
    </message>
    <message>
        <source>It may have given up waiting at an mbarrier, but its registers no longer tell at which. Words of its block&apos;s shared memory that look like one with an open phase: %L1.</source>
        <translation>它可能已放弃在某个 mbarrier 处等待，但其寄存器已无法说明是哪一个。其线程块的共享内存中，看起来像阶段未结束的 mbarrier 的字：%L1 个。</translation>
    </message>
    <message>
        <source>At byte %L1: %2</source>
        <translation>位于第 %L1 字节：%2</translation>
    </message>
    <message>
        <source>Cannot make %1: %2.</source>
        <translation>无法创建 %1：%2。</translation>
    </message>
    <message>
        <source>Its blocks may wait for each other, and fewer blocks of a copy would run at once. So the original has run.</source>
        <translation>它的线程块可能相互等待，而副本能同时运行的线程块更少，因此运行的是原核函数。</translation>
    </message>
    <message>
        <source>The program launches it with a deprecated call, which no copy can stand in for.</source>
        <translation>程序用已弃用的调用启动它，副本无法在这种调用中替代。</translation>
    </message>
    <message>
        <source>NVRTC has refused the option that Warplight adds, in %L1 compilations. They were made as the program asked, so their kernels have no lines.</source>
        <translation>NVRTC 在 %L1 次编译中拒绝了 Warplight 添加的选项。这些编译按程序的要求进行，因此其核函数没有行信息。</translation>
    </message>
    <message>
        <source>The host stopped waiting for a launch, and did not see it end. Its later findings may be missing.</source>
        <translation>主机已停止等待某次启动，且未看到它结束。它之后的发现可能缺失。</translation>
    </message>
    <message>
        <source>It has touched memory whose bounds the driver does not tell, such as the device heap. Its other accesses are checked.</source>
        <translation>它访问了驱动程序不提供边界的内存，例如设备堆。它的其他访问已做检查。</translation>
    </message>
    <message>
        <source>It has run beside another launch, which this check cannot follow.</source>
        <translation>它与另一次启动同时运行，此检查无法跟踪这种情况。</translation>
    </message>
    <message>
        <source>In some blocks, shared memory and barriers were not followed, since too many ran at once.</source>
        <translation>由于同时运行的线程块过多，部分线程块的共享内存和屏障未被跟踪。</translation>
    </message>
    <message>
        <source>A graph has kernels that Warplight cannot see, such as those of a conditional node.</source>
        <translation>某个图含有 Warplight 看不到的核函数，例如条件节点中的核函数。</translation>
    </message>
    <message>
        <source>Its original has run in place of a copy.</source>
        <translation>运行的是原核函数，而不是副本。</translation>
    </message>
    <message>
        <source>It is %1 in the shared memory of block %2 of a cluster, which has %3 blocks.</source>
        <translation>这是对集群中线程块 %2 的共享内存的%1，而该集群有 %3 个线程块。</translation>
    </message>
    <message>
        <source>It is %1 at %2, which is not a multiple of %3.</source>
        <translation>这是位于 %2 的%1，该地址不是 %3 的倍数。</translation>
    </message>
    <message>
        <source>The undefined value is used at %1.</source>
        <translation>该未定义的值在 %1 处被使用。</translation>
    </message>
    <message>
        <source>That read is thread %1&apos;s. The undefined value has come through shared memory, and is used at %2.</source>
        <translation>该读取来自线程 %1。未定义的值经共享内存传来，并在 %2 处被使用。</translation>
    </message>
    <message>
        <source>It is %1 at %2, which is in none of the program&apos;s buffers.</source>
        <translation>这是位于 %2 的%1，该地址不在程序的任何缓冲区中。</translation>
    </message>
    <message>
        <source>the variable %1</source>
        <translation>变量 %1</translation>
    </message>
    <message>
        <source>It reads lane %2, which the mask %1 names but which is absent.</source>
        <translation>它读取通道 %2，掩码 %1 包含该通道，但该通道不在此处。</translation>
    </message>
    <message>
        <source>Pinned or managed memory has changed since it began, in %1. Another host thread may have written there, so it cannot be put back safely. Restart, and stop in the block that you want.</source>
        <translation>锁页内存或托管内存在它开始后已改变（%1）。其他主机线程可能写入过该内存，因此无法安全恢复。请重新启动，并在所需的线程块中停止。</translation>
    </message>
    <message>
        <source>Memory that is shared with another process or a device has changed since it began, in %1. That was not saved, because no argument points into it.</source>
        <translation>与其他进程或设备共享的内存在它开始后已改变（%1）。由于没有参数指向该内存，它未被保存。</translation>
    </message>
    <message>
        <source>A network card or a drive writes into the program&apos;s GPU memory, and a replay could undo what has arrived.</source>
        <translation>网卡或驱动器会写入程序的 GPU 内存，重放可能会撤销已到达的数据。</translation>
    </message>
    <message>
        <source>An argument points into the host&apos;s ordinary memory, which this GPU can write and which cannot be saved.</source>
        <translation>有一个参数指向主机的普通内存，此 GPU 可以写入该内存，而它无法被保存。</translation>
    </message>
    <message>
        <source>It is empty.</source>
        <translation>文件为空。</translation>
    </message>
    <message>
        <source>The report %1 does not count what was checked. %2</source>
        <translation>报告 %1 没有统计已检查的内容。%2</translation>
    </message>
    <message>
        <source>%L1 of %L2 reports were read.</source>
        <translation>已读取的报告：%L2 份中的 %L1 份。</translation>
    </message>
    <message>
        <source>It has an instruction whose effect Warplight does not know (%1).</source>
        <translation>它含有 Warplight 不了解其效果的指令（%1）。</translation>
    </message>
    <message>
        <source>Its accesses are checked, but not those of %1.</source>
        <translation>会检查它的访问，但不检查 %1 的访问。</translation>
    </message>
    <message>
        <source>The launches of some of the run&apos;s processes are not known.</source>
        <translation>本次运行中部分进程的启动情况未知。</translation>
    </message>
    <message>
        <source>&amp;Memory: out of bounds, use after free, misalignment</source>
        <translation>内存(&amp;M)：越界、释放后使用、未对齐</translation>
    </message>
    <message>
        <source>Reads of &amp;uninitialised memory</source>
        <translation>读取未初始化的内存(&amp;U)</translation>
    </message>
    <message>
        <source>The first &amp;NaN or overflow</source>
        <translation>第一个 NaN 或溢出(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Synchronisation: wrong lane masks, barriers for a part of a block</source>
        <translation>同步(&amp;S)：错误的通道掩码、只有部分线程块到达的屏障</translation>
    </message>
    <message>
        <source>%1 cannot go from state %2 to state %3. This is a fault in Warplight.</source>
        <translation>%1 无法从状态 %2 转到状态 %3。这是 Warplight 的缺陷。</translation>
    </message>
    <message>
        <source>“%1” lives on the GPU, and has no address there yet. Set the breakpoint again at a stop in a kernel.</source>
        <translation>“%1”位于 GPU 上，目前还没有地址。请在内核中停下后重新设置该断点。</translation>
    </message>
    <message>
        <source>The agent has lost track of it. This is a fault in Warplight.</source>
        <translation>代理已无法跟踪它。这是 Warplight 的缺陷。</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>&amp;Order: races between streams, and between a stream and the host</source>
        <translation>顺序：流之间以及流与主机之间的竞争(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Leaks: buffers that pile up and are never used again</source>
        <translation>泄漏：不断堆积且不再使用的缓冲区(&amp;L)</translation>
    </message>
    <message>
        <source>Checked only at their buffers: %1.</source>
        <translation>仅检查了其缓冲区：%1。</translation>
    </message>
    <message>
        <source>Notes: %L1.</source>
        <translation>提示：%L1。</translation>
    </message>
    <message>
        <source>The driver does not tell its parameters, which needs driver 550 or later.</source>
        <translation>驱动程序未提供其参数，这需要 550 或更高版本的驱动程序。</translation>
    </message>
    <message>
        <source>It shares a buffer with an operation that is not in order with it, and what each does there is not known.</source>
        <translation>它与一个没有先后顺序的操作共用缓冲区，而两者在其中做了什么未知。</translation>
    </message>
    <message>
        <source>The types of its buffers are not known, or it runs in a graph.</source>
        <translation>其缓冲区的类型未知，或者它在图中运行。</translation>
    </message>
    <message>
        <source>Warplight could not tell which buffers or which stream it has.</source>
        <translation>Warplight 无法确定它的缓冲区或流。</translation>
    </message>
    <message>
        <source>Its buffers are checked from outside.</source>
        <translation>其缓冲区从外部进行检查。</translation>
    </message>
    <message>
        <source>Warplight does not know the memory pool of this release of %1. The pool hides an overrun from one array into the next, each reuse of memory, and the arrays&apos; types.</source>
        <translation>Warplight 不了解此版本 %1 的内存池。内存池会掩盖从一个数组到下一个数组的越界、每次内存复用以及数组的类型。</translation>
    </message>
    <message>
        <source>Some operations share a buffer and are not in order, and what they do there is not known.</source>
        <translation>有些操作共用缓冲区且没有先后顺序，而它们在其中做了什么未知。</translation>
    </message>
    <message>
        <source>Buffers without a fence, which a closed kernel could read past unseen: %L1.</source>
        <translation>没有保护页、闭源核函数可能越界读取而不被发现的缓冲区：%L1。</translation>
    </message>
    <message>
        <source>Leak at %1. %2 buffers from there have piled up, and were never used again. They take %3 bytes, which is %4.</source>
        <translation>%1 处发生泄漏。在那里分配的 %2 个缓冲区不断堆积，且再未被使用。它们占用 %3 字节，即 %4。</translation>
    </message>
    <message>
        <source>Stream race</source>
        <translation>流竞争</translation>
    </message>
    <message>
        <source>Possible stream race</source>
        <translation>可能的流竞争</translation>
    </message>
    <message>
        <source>The bytes behind %1 were overwritten by the end of %2. The first is %3.</source>
        <translation>到 %2 结束时，%1 之后的字节已被覆盖。第一个是%3。</translation>
    </message>
    <message>
        <source>It is %1 by %2. It goes %3 bytes past the end of %4.</source>
        <translation>这是 %2 的%1。它超出 %4 末尾 %3 字节。</translation>
    </message>
    <message>
        <source>the default stream</source>
        <translation>默认流</translation>
    </message>
    <message>
        <source>stream %1</source>
        <translation>流 %1</translation>
    </message>
    <message>
        <source>the host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>a copy</source>
        <translation>一次复制</translation>
    </message>
    <message>
        <source>a fill</source>
        <translation>一次填充</translation>
    </message>
    <message>
        <source>an allocation</source>
        <translation>一次分配</translation>
    </message>
    <message>
        <source>a free</source>
        <translation>一次释放</translation>
    </message>
    <message>
        <source>the backward pass of %1</source>
        <translation>%1 的反向传播</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1 (%2)</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1，位于 %2</translation>
    </message>
    <message>
        <source>element %1</source>
        <translation>元素 %1</translation>
    </message>
    <message>
        <source>byte %1</source>
        <translation>字节 %1</translation>
    </message>
    <message>
        <source>It is %1 by %2. It meets %3 by %4.</source>
        <translation>这是 %2 的%1。它与 %4 的%3冲突。</translation>
    </message>
    <message>
        <source>Both are in %1.</source>
        <translation>两者都在 %1 中。</translation>
    </message>
    <message>
        <source>Both are at %1 of %2.</source>
        <translation>两者都位于 %2 的%1。</translation>
    </message>
    <message>
        <source>The host has not waited for that copy. Wait for %1 first, or for an event after the copy.</source>
        <translation>主机没有等待那次复制。请先等待%1，或等待复制之后的某个事件。</translation>
    </message>
    <message>
        <source>Neither of the two nodes depends on the other.</source>
        <translation>这两个节点互不依赖。</translation>
    </message>
    <message>
        <source>Nothing makes %1 wait for %2. Put both into one stream, or record an event after the earlier one and have the later one&apos;s stream wait for it.</source>
        <translation>没有任何东西让%1 等待%2。请把两者放入同一个流，或在较早的操作之后记录一个事件，并让较晚操作的流等待该事件。</translation>
    </message>
    <message>
        <source>It is in %1, which uses %2. The pool has given that the memory of %3, although %4 by %5 may still be to come. Call record_stream() before the free, or make %6 wait for %7.</source>
        <translation>发生在 %1 中，它使用 %2。内存池把 %3 的内存分给了它，而 %5 的%4可能尚未发生。请在释放之前调用 record_stream()，或让%6 等待%7。</translation>
    </message>
    <message>
        <source>A dependent launch may start before the launch ahead of it has ended. Call cudaGridDependencySynchronize() before this access.</source>
        <translation>依赖启动可能在前一次启动结束之前开始。请在此访问之前调用 cudaGridDependencySynchronize()。</translation>
    </message>
    <message>
        <source>Warplight sees nothing that orders %1 after %2, and both name %3. It could not prove that they race.</source>
        <translation>Warplight 没有发现任何东西使 %1 排在 %2 之后，而两者都引用 %3。它无法证明两者存在竞争。</translation>
    </message>
    <message>
        <source>It is in %1, which still has a pointer into %2.</source>
        <translation>发生在 %1 中，它仍持有指向 %2 的指针。</translation>
    </message>
    <message>
        <source>Possible use after free</source>
        <translation>可能的释放后使用</translation>
    </message>
    <message>
        <source>Whether it follows that pointer is not known.</source>
        <translation>它是否使用该指针未知。</translation>
    </message>
    <message>
        <source>It is in %1, which has touched an address without memory.</source>
        <translation>发生在 %1 中，它访问了没有内存的地址。</translation>
    </message>
    <message>
        <source>It was made by %1. The first is %2 of %3.</source>
        <translation>它由 %1 产生。第一个是 %3 的%2。</translation>
    </message>
    <message>
        <source>from %1 to %2 in %3</source>
        <translation>%3 中从 %1 到 %2</translation>
    </message>
    <message>
        <source>Its inputs had none, and ranged %1.</source>
        <translation>其输入中没有这样的值，范围为：%1。</translation>
    </message>
    <message>
        <source>Buffers of the launch whose numbers are not known: %L1.</source>
        <translation>此次启动中数值未知的缓冲区：%L1。</translation>
    </message>
    <message>
        <source>The program scales its loss, and drops such a step.</source>
        <translation>程序会缩放损失，并丢弃这样的步骤。</translation>
    </message>
    <message>
        <source>in a pool</source>
        <translation>在内存池中</translation>
    </message>
    <message>
        <source>a tensor %1</source>
        <translation>张量 %1</translation>
    </message>
    <message>
        <source>the tensor %1 allocated at %2</source>
        <translation>在 %2 分配的张量 %1</translation>
    </message>
    <message>
        <source>others</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>That happens just past the end of a buffer, and in a freed one. The launch&apos;s buffers are %1.</source>
        <translation>这种情况发生在刚超出缓冲区末尾处，或在已释放的缓冲区中。此次启动的缓冲区是 %1。</translation>
    </message>
    <message>
        <source>copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>fill</source>
        <translation>填充</translation>
    </message>
    <message>
        <source>graph</source>
        <translation>图</translation>
    </message>
    <message>
        <source>allocation</source>
        <translation>分配</translation>
    </message>
    <message>
        <source>free</source>
        <translation>释放</translation>
    </message>
    <message>
        <source>host code</source>
        <translation>主机代码</translation>
    </message>
    <message>
        <source>wait</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>It cannot run without its writes.</source>
        <translation>去掉写入后它无法运行。</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Default stream</source>
        <translation>默认流</translation>
    </message>
    <message>
        <source>Thrown C++ exceptions</source>
        <translation>抛出的 C++ 异常</translation>
    </message>
    <message>
        <source>A hit count is a number, such as 10. The breakpoint stops from that hit on.</source>
        <translation>命中次数是一个数字，例如 10。断点从该次命中起停止。</translation>
    </message>
    <message>
        <source>the number of a process</source>
        <translation>进程号</translation>
    </message>
    <message>
        <source>The configuration needs a “program” or a “coreDumpPath”.</source>
        <translation>配置需要“program”或“coreDumpPath”。</translation>
    </message>
    <message>
        <source>A message is not JSON: %1.</source>
        <translation>消息不是 JSON：%1。</translation>
    </message>
    <message>
        <source>A message is not a JSON object.</source>
        <translation>消息不是 JSON 对象。</translation>
    </message>
    <message>
        <source>A message has no valid Content-Length.</source>
        <translation>消息没有有效的 Content-Length。</translation>
    </message>
    <message>
        <source>A message has %L1 bytes, and the limit is %L2.</source>
        <translation>消息有 %L1 字节，而上限是 %L2。</translation>
    </message>
    <message>
        <source>Disassembly needs an address, and a count of at most %L1.</source>
        <translation>反汇编需要一个地址，且数量不超过 %L1。</translation>
    </message>
    <message>
        <source>No instruction of the chosen frame&apos;s function is at %1.</source>
        <translation>%1 处没有所选帧的函数的指令。</translation>
    </message>
    <message>
        <source>Stop at the first bug of these kinds: memory, races, init, nan, sync, order, leaks, or all.</source>
        <translation>在这些类型的第一个错误处停止：memory、races、init、nan、sync、order、leaks 或 all。</translation>
    </message>
    <message>
        <source>Serve an editor: speak the Debug Adapter Protocol on standard input and output.</source>
        <translation>为编辑器服务：通过标准输入和输出使用调试适配器协议。</translation>
    </message>
    <message>
        <source>--report takes “text”, “json” or “sarif”, not “%1”.</source>
        <translation>--report 接受“text”、“json”或“sarif”，而不是“%1”。</translation>
    </message>
    <message>
        <source>--dap takes no other option. The editor says what to debug.</source>
        <translation>--dap 不接受其他选项。调试对象由编辑器指定。</translation>
    </message>
    <message>
        <source>Configure %1 in %2</source>
        <translation>在 %2 中配置 %1</translation>
    </message>
    <message>
        <source>That build exists already.</source>
        <translation>该构建已存在。</translation>
    </message>
    <message>
        <source>Kernels have variables, and are slow</source>
        <translation>核函数带有变量，但较慢</translation>
    </message>
    <message>
        <source>Kernels are optimised, and have lines</source>
        <translation>核函数经过优化，并带有行号</translation>
    </message>
    <message>
        <source>Choose a Build</source>
        <translation>选择构建</translation>
    </message>
    <message>
        <source>%1 has neither a CMakeCache.txt nor a CMakeLists.txt.</source>
        <translation>%1 中既没有 CMakeCache.txt，也没有 CMakeLists.txt。</translation>
    </message>
    <message>
        <source>Another Build…</source>
        <translation>其他构建…</translation>
    </message>
    <message>
        <source>Choose a CMake Build or Source Folder</source>
        <translation>选择 CMake 构建文件夹或源码文件夹</translation>
    </message>
    <message>
        <source>The program&apos;s source files are listed here once it has stopped. F10 stops it at main.</source>
        <translation>程序停止后，这里会列出它的源文件。按 F10 可使其停在 main 处。</translation>
    </message>
    <message>
        <source>Change the Key of a Command</source>
        <translation>更改命令的快捷键</translation>
    </message>
    <message>
        <source>Not checked for %1. %2</source>
        <translation>未做 %1 检查。%2</translation>
    </message>
    <message>
        <source>one other, which is at %1</source>
        <translation>另一个位于 %1 的线程</translation>
    </message>
    <message>
        <source>%1 others, the first of which is at %2</source>
        <translation>另外 %1 个线程，其中第一个位于 %2</translation>
    </message>
    <message>
        <source>%1, %2 threads wait at the barrier on %3 for %4.</source>
        <translation>%1，%2 个线程在 %3 的屏障处等待%4。</translation>
    </message>
    <message>
        <source>It has no entry of the type “warplight”, “cuda-gdb” or “cppdbg”.</source>
        <translation>其中没有“warplight”、“cuda-gdb”或“cppdbg”类型的条目。</translation>
    </message>
    <message>
        <source>The command has more than %1 files of options.</source>
        <translation>该命令的选项文件超过 %1 个。</translation>
    </message>
    <message>
        <source>&amp;Races between threads, in shared and global memory</source>
        <translation>共享内存和全局内存中线程之间的竞争(&amp;R)</translation>
    </message>
    <message>
        <source>Its graph could not be run one kernel at a time, which this check needs.</source>
        <translation>此检查需要逐个核函数地运行它所在的图，但无法做到。</translation>
    </message>
    <message>
        <source>The check lost track in it: it has a tensor copy that is no plain tile, or more barriers, mbarriers or fences than can be counted.</source>
        <translation>检查无法继续跟踪它：它含有非普通分块的张量复制，或者屏障、mbarrier 或内存栅栏多到无法计数。</translation>
    </message>
    <message>
        <source>Races between its blocks were not all looked for, since the notes for that would have taken too much GPU memory.</source>
        <translation>未能查找其线程块之间的全部竞争，因为所需的记录会占用过多 GPU 内存。</translation>
    </message>
    <message>
        <source>%1 by %2</source>
        <translation>由 %2 进行的%1</translation>
    </message>
    <message>
        <source>Race between blocks</source>
        <translation>线程块之间的竞争</translation>
    </message>
    <message>
        <source>Wait that ends too early</source>
        <translation>过早结束的等待</translation>
    </message>
    <message>
        <source>It is %1 in %2.</source>
        <translation>这是 %2 中的%1。</translation>
    </message>
    <message>
        <source>That access goes on in the background, and no thread has waited for its end yet.</source>
        <translation>那次访问在后台进行，而且还没有线程等待它结束。</translation>
    </message>
    <message>
        <source>That access goes on in the background. Another thread waits for its end, but there is no barrier between that wait and this access.</source>
        <translation>那次访问在后台进行。另一个线程等待了它结束，但那次等待与本次访问之间没有屏障。</translation>
    </message>
    <message>
        <source>There is no barrier of the cluster, and no mbarrier, between the two.</source>
        <translation>两者之间既没有集群屏障，也没有 mbarrier。</translation>
    </message>
    <message>
        <source>There is no barrier, mbarrier or flag that orders the two.</source>
        <translation>没有屏障、mbarrier 或标志来确定两者的顺序。</translation>
    </message>
    <message>
        <source>There is no %1 between the two.</source>
        <translation>两者之间没有 %1。</translation>
    </message>
    <message>
        <source>%1 of block %2</source>
        <translation>%1（线程块 %2）</translation>
    </message>
    <message>
        <source>It is %1 in %2, where thread %3 has made %4 at %5.</source>
        <translation>这是 %2 中的%1，线程 %3 已在 %5 对该处进行过%4。</translation>
    </message>
    <message>
        <source>That block has not published it since. This takes a __threadfence() after the write, and before the atomic or flag that signals it.</source>
        <translation>那个线程块此后没有发布它。需要在写入之后、发出信号的原子操作或标志之前调用 __threadfence()。</translation>
    </message>
    <message>
        <source>This block has not waited for that one.</source>
        <translation>本线程块没有等待那个线程块。</translation>
    </message>
    <message>
        <source>This read gets the old value from its cache. It needs a __threadfence() after the atomic or flag that it has waited for.</source>
        <translation>这次读取从缓存中得到了旧值。需要在它所等待的原子操作或标志之后调用 __threadfence()。</translation>
    </message>
    <message>
        <source>Nothing orders the two. To update one value from several blocks, use an atomic operation, such as atomicAdd().</source>
        <translation>两者的顺序没有任何保证。要从多个线程块更新同一个值，请使用 atomicAdd() 等原子操作。</translation>
    </message>
    <message>
        <source>Nothing orders the two, since __syncthreads() holds only within a block.</source>
        <translation>两者的顺序没有任何保证，因为 __syncthreads() 只在线程块内有效。</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 has made %3 there, at %4.</source>
        <translation>线程块 %2 的线程 %1 已在 %4 对该处进行过%3。</translation>
    </message>
    <message>
        <source>The mbarrier expects %1 bytes fewer than its copies bring, so its phase ends before they do. Thread %2 has started the last of them at %3.</source>
        <translation>该 mbarrier 预期的字节数比其复制操作带来的少 %1，因此它的阶段会先于复制结束。线程 %2 在 %3 启动了其中最后一次复制。</translation>
    </message>
    <message>
        <source>Overflow</source>
        <translation>溢出</translation>
    </message>
    <message>
        <source>This product of tensor cores has a result that is not finite, though all its operands are.</source>
        <translation>这次张量核心乘法的所有操作数都是有限值，但结果不是。</translation>
    </message>
    <message>
        <source>Its tensor memory is not checked (%1).</source>
        <translation>它的张量内存未被检查（%1）。</translation>
    </message>
    <message>
        <source>Its masks are checked, but not its barriers, since one serves both the whole block and a part of it.</source>
        <translation>它的掩码会被检查，但屏障不会，因为有一个屏障既用于整个线程块，又用于其中的一部分。</translation>
    </message>
    <message>
        <source>Join the ranks on standby of this Slurm job.</source>
        <translation>加入此 Slurm 作业中待命的 rank。</translation>
    </message>
    <message>
        <source>Join the ranks on standby on these hosts, through ssh.</source>
        <translation>通过 ssh 加入这些主机上待命的 rank。</translation>
    </message>
    <message>
        <source>Without a window: pause every process after so long, and report their merged stacks.</source>
        <translation>无窗口：经过该时间后暂停所有进程，并报告合并后的调用栈。</translation>
    </message>
    <message>
        <source>Give only one of --job and --hosts.</source>
        <translation>--job 和 --hosts 只能指定一个。</translation>
    </message>
    <message>
        <source>--job and --hosts do not go with --attach, --core, --trace or --check.</source>
        <translation>--job 和 --hosts 不能与 --attach、--core、--trace 或 --check 同用。</translation>
    </message>
    <message>
        <source>--pause-after takes a number of seconds up to three weeks, not “%1”.</source>
        <translation>--pause-after 需要不超过三周的秒数，而不是“%1”。</translation>
    </message>
    <message>
        <source>--pause-after needs a program that runs under the debugger.</source>
        <translation>--pause-after 需要在调试器下运行的程序。</translation>
    </message>
    <message>
        <source>The program&apos;s functions are listed here once it has stopped. F10 stops it at main.</source>
        <translation>程序停止后，其函数会列在这里。F10 可使其停在 main。</translation>
    </message>
    <message>
        <source>Merged stacks, outermost frame first</source>
        <translation>合并的调用栈（最外层帧在前）</translation>
    </message>
    <message>
        <source>… %1 frames of libraries</source>
        <translation>… %1 个库帧</translation>
    </message>
    <message>
        <source>Test: %1
</source>
        <translation>测试：%1
</translation>
    </message>
    <message>
        <source>last launch: %1</source>
        <translation>最近启动：%1</translation>
    </message>
    <message>
        <source>No NCCL kernel has been launched by %1.</source>
        <translation>%1 没有启动过 NCCL 内核。</translation>
    </message>
    <message>
        <source>The last NCCL kernel of %1 is number %2, %3.</source>
        <translation>%1 最近的 NCCL 内核是第 %2 个：%3。</translation>
    </message>
    <message>
        <source>The last NCCL kernel of %1 is %2.</source>
        <translation>%1 最近的 NCCL 内核是 %2。</translation>
    </message>
    <message>
        <source>They stand at %1 different places.</source>
        <translation>它们停在 %1 个不同的位置。</translation>
    </message>
    <message>
        <source>Now at: %1.</source>
        <translation>当前位于：%1。</translation>
    </message>
    <message>
        <source>ranks %1</source>
        <translation>rank %1</translation>
    </message>
    <message>
        <source>processes %1</source>
        <translation>进程 %1</translation>
    </message>
    <message>
        <source>“%1” is not the number of a Slurm job.</source>
        <translation>“%1”不是 Slurm 作业编号。</translation>
    </message>
    <message>
        <source>Name between 1 and %1 hosts, with commas between them.</source>
        <translation>请指定 1 到 %1 个主机，以逗号分隔。</translation>
    </message>
    <message>
        <source>“%1” is not [USER@]HOST[:PORT].</source>
        <translation>“%1”不是 [USER@]HOST[:PORT]。</translation>
    </message>
    <message>
        <source>Slurm job %1</source>
        <translation>Slurm 作业 %1</translation>
    </message>
    <message>
        <source>Cannot make a temporary folder: %1.</source>
        <translation>无法创建临时文件夹：%1。</translation>
    </message>
    <message>
        <source>Cannot listen on %1: %2.</source>
        <translation>无法在 %1 上监听：%2。</translation>
    </message>
    <message>
        <source>%1 said: %2</source>
        <translation>%1 提示：%2</translation>
    </message>
    <message>
        <source>Slurm job %1 is not running.</source>
        <translation>Slurm 作业 %1 没有在运行。</translation>
    </message>
    <message>
        <source>A test has failed</source>
        <translation>测试失败</translation>
    </message>
    <message>
        <source>A test has failed at %1 with “%2”.</source>
        <translation>测试在 %1 失败：“%2”。</translation>
    </message>
    <message>
        <source>Nothing has caught “%2”, which was raised at %1.</source>
        <translation>在 %1 引发的“%2”未被捕获。</translation>
    </message>
    <message>
        <source>The exception has left these frames, so there is no next line. Continue to go on.</source>
        <translation>异常已离开这些帧，因此没有下一行。请继续运行。</translation>
    </message>
    <message>
        <source>%1 %2 on %3</source>
        <translation>%1 %2，位于 %3</translation>
    </message>
    <message>
        <source>%1 %2, not contiguous, on %3, strides %4</source>
        <translation>%1 %2，不连续，位于 %3，步长 %4</translation>
    </message>
    <message>
        <source>This array runs backwards in memory, which Buffer cannot draw.</source>
        <translation>此数组在内存中是倒序的，“缓冲区”无法绘制。</translation>
    </message>
    <message>
        <source>The debug information has no type “%1” here.</source>
        <translation>此处的调试信息中没有类型“%1”。</translation>
    </message>
    <message>
        <source>neither Python nor a kernel has loaded code for that line. Check the file&apos;s name, and that a statement stands there.</source>
        <translation>Python 和内核都没有加载该行的代码。请检查文件名，以及该行是否有语句。</translation>
    </message>
    <message>
        <source>Add -G to CMAKE_CUDA_FLAGS.</source>
        <translation>请在 CMAKE_CUDA_FLAGS 中添加 -G。</translation>
    </message>
    <message>
        <source>Add -G to the extension&apos;s extra_cuda_cflags.</source>
        <translation>请在扩展的 extra_cuda_cflags 中添加 -G。</translation>
    </message>
    <message>
        <source>Add -G to the options with which the program compiles it, or start with --debug-generated.</source>
        <translation>请在程序编译它所用的选项中添加 -G，或使用 --debug-generated 启动。</translation>
    </message>
    <message>
        <source>Give cuda.jit the arguments debug=True and opt=False.</source>
        <translation>请为 cuda.jit 传入 debug=True 和 opt=False。</translation>
    </message>
    <message>
        <source>Add -G to its nvcc command.</source>
        <translation>请在其 nvcc 命令中添加 -G。</translation>
    </message>
    <message>
        <source>Warplight reads Python&apos;s lines and variables only in CPython 3.%1 to 3.%2 with the global lock.</source>
        <translation>Warplight 只能读取带全局锁的 CPython 3.%1 到 3.%2 中的行和变量。</translation>
    </message>
    <message>
        <source>The test was %1.</source>
        <translation>对应的测试是 %1。</translation>
    </message>
    <message>
        <source>The ranks on %1 run without Warplight. %2</source>
        <translation>%1 上的 rank 在没有 Warplight 的情况下运行。%2</translation>
    </message>
    <message>
        <source>With --stdio: serve the ranks of a job that are on standby here.</source>
        <translation>与 --stdio 同用：为本机上待命的作业 rank 提供服务。</translation>
    </message>
    <message>
        <source>Serve the ranks that a launcher has started here. Their agent gives this option.</source>
        <translation>为启动器在本机启动的 rank 提供服务。此选项由其代理给出。</translation>
    </message>
    <message>
        <source>Its elements are not plain numbers.</source>
        <translation>其元素不是普通数字。</translation>
    </message>
    <message>
        <source>Give one index for each dimension. It has %1.</source>
        <translation>请为每个维度给出一个索引。它有 %1 个维度。</translation>
    </message>
    <message>
        <source>Index %1 is outside a length of %2.</source>
        <translation>索引 %1 超出长度 %2。</translation>
    </message>
    <message>
        <source>It is too large to be read here. View it as a buffer.</source>
        <translation>它太大，无法在此读取。请以缓冲区查看。</translation>
    </message>
    <message>
        <source>NaNs: %L1</source>
        <translation>NaN：%L1</translation>
    </message>
    <message>
        <source>infinities: %L1</source>
        <translation>无穷大：%L1</translation>
    </message>
    <message>
        <source>The GPU has not finished its work, so the elements may yet change.</source>
        <translation>GPU 尚未完成工作，元素可能还会改变。</translation>
    </message>
    <message>
        <source>This %1 stores no “%2”. A property or a method is code, which is not run.</source>
        <translation>此 %1 没有存储“%2”。属性（property）和方法是代码，不会被运行。</translation>
    </message>
    <message>
        <source>That key was not found.</source>
        <translation>未找到该键。</translation>
    </message>
    <message>
        <source>This %1 cannot be indexed so without running code.</source>
        <translation>不运行代码就无法这样索引此 %1。</translation>
    </message>
    <message>
        <source>In Python, only names, attributes and indices can be read, such as a.b[2][&apos;c&apos;].</source>
        <translation>在 Python 中只能读取名称、属性和索引，例如 a.b[2][&apos;c&apos;]。</translation>
    </message>
    <message>
        <source>There is no variable “%1” here.</source>
        <translation>此处没有变量“%1”。</translation>
    </message>
    <message>
        <source>This process cannot stop at a Python line, since it was forked after CUDA had started. For a DataLoader, set num_workers to 0.</source>
        <translation>此进程是在 CUDA 启动后 fork 出来的，无法停在 Python 行。对于 DataLoader，请将 num_workers 设为 0。</translation>
    </message>
    <message>
        <source>more than 120 bits</source>
        <translation>超过 120 位</translation>
    </message>
    <message>
        <source>It cannot be paused: %1. %2</source>
        <translation>无法暂停：%1。%2</translation>
    </message>
    <message>
        <source>It does not stop, as happens while a driver or a file system keeps it waiting.</source>
        <translation>它没有停下；驱动程序或文件系统让其等待时会出现这种情况。</translation>
    </message>
    <message>
        <source>No function on its stack has a name.</source>
        <translation>其调用栈上的函数都没有名称。</translation>
    </message>
    <message>
        <source>Its main thread has ended.</source>
        <translation>其主线程已结束。</translation>
    </message>
    <message>
        <source>Its memory cannot be read: %1.</source>
        <translation>无法读取其内存：%1。</translation>
    </message>
    <message>
        <source>Its stack cannot be read: %1.</source>
        <translation>无法读取其调用栈：%1。</translation>
    </message>
    <message>
        <source>The compiled file takes more than %1 MiB, and cannot be sent to the other machine.</source>
        <translation>编译后的文件超过 %1 MiB，无法发送到另一台机器。</translation>
    </message>
    <message>
        <source>Debug a saved launch, in place of a program.</source>
        <translation>调试已保存的启动，而不是程序。</translation>
    </message>
    <message>
        <source>Without a window: follow the bad value back from the first fault, assertion or finding. The program runs again.</source>
        <translation>无窗口：从第一个故障、断言或发现开始回溯错误的值。程序会再次运行。</translation>
    </message>
    <message>
        <source>Without a window or a debugger: save a kernel&apos;s Nth launch, or the one that fails, as a file.</source>
        <translation>无窗口且无调试器：将内核的第 N 次启动或失败的启动保存为文件。</translation>
    </message>
    <message>
        <source>Where that launch goes.</source>
        <translation>该启动的保存位置。</translation>
    </message>
    <message>
        <source>--%1 takes a file whose name ends in .%2, not “%3”.</source>
        <translation>--%1 需要以 .%2 结尾的文件，而不是“%3”。</translation>
    </message>
    <message>
        <source>--launch takes the place of a program, and does not go with one or with --core.</source>
        <translation>--launch 用于代替程序，不能与程序或 --core 同时使用。</translation>
    </message>
    <message>
        <source>--save-launch and --save-to go together.</source>
        <translation>--save-launch 与 --save-to 必须同时使用。</translation>
    </message>
    <message>
        <source>--why and --save-launch need a program that Warplight starts with the agent, and do not go with --trace.</source>
        <translation>--why 和 --save-launch 需要由 Warplight 带代理启动的程序，且不能与 --trace 同时使用。</translation>
    </message>
    <message>
        <source>--save-launch runs without a debugger, and so takes no --%1.</source>
        <translation>--save-launch 不使用调试器，因此不接受 --%1。</translation>
    </message>
    <message>
        <source>--save-launch takes KERNEL, KERNEL:N with N from 1, or “failing”, not “%1”.</source>
        <translation>--save-launch 需要 KERNEL、KERNEL:N（N 从 1 起）或“failing”，而不是“%1”。</translation>
    </message>
    <message>
        <source>--check and --why go only with “--save-launch failing”.</source>
        <translation>--check 和 --why 只能与“--save-launch failing”同时使用。</translation>
    </message>
    <message>
        <source>Saved launch of %1</source>
        <translation>%1 的已保存启动</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>为什么</translation>
    </message>
    <message>
        <source>The value goes wrong at %1. %2</source>
        <translation>该值在 %1 处出错。%2</translation>
    </message>
    <message>
        <source>This run has not failed in the same way, so the program does not do the same each time.</source>
        <translation>本次运行没有以同样的方式失败，可见程序每次的行为并不相同。</translation>
    </message>
    <message>
        <source>%1 is not finite already.</source>
        <translation>%1 已经不是有限值。</translation>
    </message>
    <message>
        <source>%1 is out of line with the neighbouring threads.</source>
        <translation>%1 与相邻线程相比异常。</translation>
    </message>
    <message>
        <source>No input is out of line. This follows %1.</source>
        <translation>没有异常的输入。此处追踪 %1。</translation>
    </message>
    <message>
        <source>No kernel, copy or fill has changed it since it was allocated.</source>
        <translation>自分配以来，没有内核、复制或填充改变过它。</translation>
    </message>
    <message>
        <source>The chain goes on, but is cut here.</source>
        <translation>链条还在继续，但在此截断。</translation>
    </message>
    <message>
        <source>Replaying a launch of %1</source>
        <translation>正在重放 %1 的一次启动</translation>
    </message>
    <message>
        <source>A thread of %1 runs too many instructions to be followed.</source>
        <translation>%1 的一个线程执行的指令太多，无法追踪。</translation>
    </message>
    <message>
        <source>The values in %1 cannot be followed. %2</source>
        <translation>无法追踪 %1 中的值。%2</translation>
    </message>
    <message>
        <source>the address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>the condition</source>
        <translation>条件</translation>
    </message>
    <message>
        <source>This finding is not about a value or an address that can be followed.</source>
        <translation>此发现与可追踪的值或地址无关。</translation>
    </message>
    <message>
        <source>a value from memory</source>
        <translation>来自内存的值</translation>
    </message>
    <message>
        <source>a value of line %1</source>
        <translation>第 %1 行的值</translation>
    </message>
    <message>
        <source>It comes from constants at %1.</source>
        <translation>它来自 %1 处的常量。</translation>
    </message>
    <message>
        <source>You have chosen %1.</source>
        <translation>您选择了 %1。</translation>
    </message>
    <message>
        <source>It comes from an argument of the launch: %1.</source>
        <translation>它来自启动的一个参数：%1。</translation>
    </message>
    <message>
        <source>It comes from an argument of the launch at %1: %2.</source>
        <translation>它来自 %1 处启动的一个参数：%2。</translation>
    </message>
    <message>
        <source>It comes from the thread&apos;s place in the grid: %1.</source>
        <translation>它来自线程在网格中的位置：%1。</translation>
    </message>
    <message>
        <source>%1 cannot be followed further. It comes from constant memory, from local memory that was never written, or from several threads together.</source>
        <translation>无法继续追踪 %1。它来自常量内存、从未写入的局部内存，或由多个线程共同得出。</translation>
    </message>
    <message>
        <source>No store has written it to shared memory. It was never set, or has come with an asynchronous copy.</source>
        <translation>没有存储指令把它写入共享内存。它从未被赋值，或来自异步复制。</translation>
    </message>
    <message>
        <source>Another thread of the same launch has written it, but not in the replay. They race.</source>
        <translation>同一次启动的另一个线程写入了它，但重放中没有。它们之间存在竞争。</translation>
    </message>
    <message>
        <source>Several writes come into question for it, and the replay does not tell which it was.</source>
        <translation>有多次写入都可能是来源，重放无法判定是哪一次。</translation>
    </message>
    <message>
        <source>The thread that has written it takes another path each time.</source>
        <translation>写入它的线程每次走的路径都不同。</translation>
    </message>
    <message>
        <source>Its writer is not known. It may be the host, a node of a graph, or a kernel that does not do the same each time.</source>
        <translation>不知道是谁写入的。可能是主机、图中的节点，或每次行为不同的内核。</translation>
    </message>
    <message>
        <source>It comes from %1, whose values cannot be followed. %2</source>
        <translation>它来自 %1，而其中的值无法追踪。%2</translation>
    </message>
    <message>
        <source>It has written it with a bulk or matrix store.</source>
        <translation>它是用批量或矩阵存储写入的。</translation>
    </message>
    <message>
        <source>No kernel, copy or fill has written it since it was allocated at %1.</source>
        <translation>自在 %1 处分配以来，没有内核、复制或填充写入过它。</translation>
    </message>
    <message>
        <source>The chain begins with a fill that wrote %1, at %2.</source>
        <translation>链条始于 %2 处写入 %1 的一次填充。</translation>
    </message>
    <message>
        <source>The chain begins with a copy that wrote %1, at %2.</source>
        <translation>链条始于 %2 处写入 %1 的一次复制。</translation>
    </message>
    <message>
        <source>No kernel, copy or fill is known to have written it.</source>
        <translation>没有已知的内核、复制或填充写入过它。</translation>
    </message>
    <message>
        <source>Its module is not known.</source>
        <translation>其模块未知。</translation>
    </message>
    <message>
        <source>A launch of %1 could not be run again: %2.</source>
        <translation>无法再次运行 %1 的一次启动：%2。</translation>
    </message>
    <message>
        <source>%1 does not fit into a signed 32-bit integer.</source>
        <translation>%1 超出了 32 位有符号整数的范围。</translation>
    </message>
    <message>
        <source>An operation on %1 gives %2.</source>
        <translation>对 %1 的运算得到 %2。</translation>
    </message>
    <message>
        <source>The program has ended during the search.</source>
        <translation>程序在搜索期间结束了。</translation>
    </message>
    <message>
        <source>Stopped just before the fault</source>
        <translation>已停在故障之前</translation>
    </message>
    <message>
        <source>argument %1</source>
        <translation>参数 %1</translation>
    </message>
    <message>
        <source>Its entry “%1” makes no sense.</source>
        <translation>其条目“%1”不合理。</translation>
    </message>
    <message>
        <source>%1 is not a saved launch.</source>
        <translation>%1 不是已保存的启动。</translation>
    </message>
    <message>
        <source>%1 has version %2 of the format, which needs a newer Warplight.</source>
        <translation>%1 的格式版本为 %2，需要更新的 Warplight。</translation>
    </message>
    <message>
        <source>Its end is missing.</source>
        <translation>其结尾缺失。</translation>
    </message>
    <message>
        <source>Its header or its trailer makes no sense.</source>
        <translation>其文件头或文件尾不合理。</translation>
    </message>
    <message>
        <source>%1 is damaged.</source>
        <translation>%1 已损坏。</translation>
    </message>
    <message>
        <source>A part of it is larger than %1.</source>
        <translation>其中一部分大于 %1。</translation>
    </message>
    <message>
        <source>The part at byte %L1 does not match its checksum.</source>
        <translation>第 %L1 字节处的部分与其校验和不符。</translation>
    </message>
    <message>
        <source>The driver does not tell the sizes of the kernel&apos;s arguments.</source>
        <translation>驱动程序未给出内核参数的大小。</translation>
    </message>
    <message>
        <source>Other work on the GPU does not end, and may be changing the launch&apos;s memory.</source>
        <translation>GPU 上的其他工作没有结束，可能正在改变该启动的内存。</translation>
    </message>
    <message>
        <source>It reaches more than %L1 buffers.</source>
        <translation>它涉及的缓冲区超过 %L1 个。</translation>
    </message>
    <message>
        <source>The driver would not copy the launch&apos;s memory.</source>
        <translation>驱动程序拒绝复制该启动的内存。</translation>
    </message>
    <message>
        <source>In this run, the program has launched other kernels than before.</source>
        <translation>在本次运行中，程序启动的内核与之前不同。</translation>
    </message>
    <message>
        <source>Saving a launch of %1</source>
        <translation>正在保存 %1 的一次启动</translation>
    </message>
    <message>
        <source>Its module is larger than %1.</source>
        <translation>其模块大于 %1。</translation>
    </message>
    <message>
        <source>Saving has been cancelled.</source>
        <translation>保存已取消。</translation>
    </message>
    <message>
        <source>It reaches more than %1 of memory.</source>
        <translation>它涉及的内存超过 %1。</translation>
    </message>
    <message>
        <source>Saving the launch&apos;s memory: %1</source>
        <translation>正在保存启动的内存：%1</translation>
    </message>
    <message>
        <source>This installation lacks the loader, which runs a saved launch.</source>
        <translation>此安装缺少用于运行已保存启动的加载器。</translation>
    </message>
    <message>
        <source>Its names are too long.</source>
        <translation>其中的名称过长。</translation>
    </message>
    <message>
        <source>It needs a GPU that runs code for sm_%1</source>
        <translation>它需要能运行 sm_%1 代码的 GPU</translation>
    </message>
    <message>
        <source>Chunk %L1 of its memory does not match its checksum.</source>
        <translation>其内存的第 %L1 块与校验和不符。</translation>
    </message>
    <message>
        <source>The launch cannot run here. %1, and this machine has none.</source>
        <translation>该启动无法在此运行。%1，而本机没有。</translation>
    </message>
    <message>
        <source>The launch cannot run here. %1, and this one is sm_%2.</source>
        <translation>该启动无法在此运行。%1，而本机的是 sm_%2。</translation>
    </message>
    <message>
        <source>The driver refuses the launch with %1.</source>
        <translation>驱动程序以 %1 拒绝了该启动。</translation>
    </message>
    <message>
        <source>The launch needs the addresses at %1, which are taken in the new process.</source>
        <translation>该启动需要 %1 处的地址，但它们在新进程中已被占用。</translation>
    </message>
    <message>
        <source>The launch needs %1 of free GPU memory.</source>
        <translation>该启动需要 %1 的空闲 GPU 内存。</translation>
    </message>
    <message>
        <source>The result equals the recorded one</source>
        <translation>结果与记录的相同</translation>
    </message>
    <message>
        <source>The result differs from the recorded one, in %1</source>
        <translation>结果与记录的不同，差异在 %1</translation>
    </message>
    <message>
        <source>The launch failed with %1</source>
        <translation>启动失败：%1</translation>
    </message>
    <message>
        <source>The launch has ended. The file has no result to compare with</source>
        <translation>启动已结束。文件中没有可供比较的结果</translation>
    </message>
    <message>
        <source>Stopped before the launch</source>
        <translation>已停在启动之前</translation>
    </message>
    <message>
        <source>Its arguments and buffers can be looked at.</source>
        <translation>可以查看其参数和缓冲区。</translation>
    </message>
    <message>
        <source>The kernel has more than %L1 instructions.</source>
        <translation>该内核的指令超过 %L1 条。</translation>
    </message>
    <message>
        <source>Going back from a fault needs cuda-gdb and the agent.</source>
        <translation>从故障处回退需要 cuda-gdb 和代理。</translation>
    </message>
    <message>
        <source>A launch has faulted, and after that the GPU runs nothing more for this process.</source>
        <translation>一次启动发生了故障，此后 GPU 不再为此进程运行任何内容。</translation>
    </message>
    <message>
        <source>%1 - %2 is below zero, and wraps around in an unsigned integer.</source>
        <translation>%1 - %2 小于零，在无符号整数中发生回绕。</translation>
    </message>
    <message>
        <source>%1 %2 %3 bytes</source>
        <translation>%1 %2 %3 字节</translation>
    </message>
    <message>
        <source>Without a window or a debugger: keep the fingerprints of this run in a file.</source>
        <translation>无窗口且无调试器：将本次运行的指纹保存到文件。</translation>
    </message>
    <message>
        <source>Without a window or a debugger: find where this run first differs from a saved one.</source>
        <translation>无窗口且无调试器：查找本次运行与已保存运行的第一处差异。</translation>
    </message>
    <message>
        <source>Without a window or a debugger: run the program twice, and find where the runs first differ.</source>
        <translation>无窗口且无调试器：运行程序两次，查找第一处差异。</translation>
    </message>
    <message>
        <source>With --twice: give the second run other timing between streams, and other contents in fresh memory.</source>
        <translation>与 --twice 同用：让第二次运行的流间时序和新内存的内容有所不同。</translation>
    </message>
    <message>
        <source>Relative distances that count as rounding, such as float=1e-4,half=0.01.</source>
        <translation>视为舍入的相对距离，例如 float=1e-4,half=0.01。</translation>
    </message>
    <message>
        <source>--shake needs --twice.</source>
        <translation>--shake 需要 --twice。</translation>
    </message>
    <message>
        <source>--save-run, --against and --twice need a program that Warplight starts with the agent.</source>
        <translation>--save-run、--against 和 --twice 需要由 Warplight 带代理启动的程序。</translation>
    </message>
    <message>
        <source>--save-run, --against and --twice do not go with --%1.</source>
        <translation>--save-run、--against 和 --twice 不能与 --%1 同时使用。</translation>
    </message>
    <message>
        <source>Give only one of --against and --twice.</source>
        <translation>--against 和 --twice 只能指定其一。</translation>
    </message>
    <message>
        <source>--save-run would overwrite the file of --against.</source>
        <translation>--save-run 会覆盖 --against 的文件。</translation>
    </message>
    <message>
        <source>a copy from the host</source>
        <translation>来自主机的复制</translation>
    </message>
    <message>
        <source>a copy to the host</source>
        <translation>到主机的复制</translation>
    </message>
    <message>
        <source>%1, at %2</source>
        <translation>%1（位于 %2）</translation>
    </message>
    <message>
        <source>So the host&apos;s data differs already.</source>
        <translation>可见主机上的数据已经不同。</translation>
    </message>
    <message>
        <source>Its inputs are not known to be equal: the host, another stream or an operation that could not be compared may have changed them.</source>
        <translation>不能确定其输入相同：主机、另一个流或无法比较的操作可能改变了它们。</translation>
    </message>
    <message>
        <source>It got equal inputs, and its results differ only by rounding. Atomic additions of floating-point numbers do that, since their order is not repeatable. So does other code for the same formula.</source>
        <translation>其输入相同，结果仅有舍入差异。浮点数的原子加法会导致这种情况，因为其顺序不可重复。同一公式的不同代码也会如此。</translation>
    </message>
    <message>
        <source>It got equal inputs.</source>
        <translation>其输入相同。</translation>
    </message>
    <message>
        <source>Its inputs differ only by rounding, which has set in at %1.</source>
        <translation>其输入仅有舍入差异，该差异始于%1。</translation>
    </message>
    <message>
        <source>Element %1 of a buffer of %L2 bytes is %3 in the first run and %4 in the second.</source>
        <translation>一个 %L2 字节缓冲区的元素 %1 在第一次运行中为 %3，在第二次运行中为 %4。</translation>
    </message>
    <message>
        <source>Elements that differ: %L1.</source>
        <translation>有差异的元素：%L1 个。</translation>
    </message>
    <message>
        <source>“%1” is no tolerance. Write half, bfloat16, float or double, then “=” and a number.</source>
        <translation>“%1”不是容差。请写 half、bfloat16、float 或 double，后接“=”和一个数。</translation>
    </message>
    <message>
        <source>Nothing could be compared.</source>
        <translation>没有可比较的内容。</translation>
    </message>
    <message>
        <source>No difference was found in the %L1 operations that were compared.</source>
        <translation>在比较的 %L1 个操作中未发现差异。</translation>
    </message>
    <message>
        <source>The runs first differ in %1.</source>
        <translation>两次运行的第一处差异在：%1。</translation>
    </message>
    <message>
        <source>operation %L1</source>
        <translation>操作 %L1</translation>
    </message>
    <message>
        <source>Operations without a counterpart in the other run: %L1, from %2 on.</source>
        <translation>在另一次运行中没有对应项的操作：%L1 个，从%2开始。</translation>
    </message>
    <message>
        <source>One of the runs has not come to a good end, and is compared as far as it goes.</source>
        <translation>其中一次运行没有正常结束，只比较到它所达到的位置。</translation>
    </message>
    <message>
        <source>Operations of one run after the other had ended: %L1.</source>
        <translation>一次运行结束后另一次运行中的操作：%L1 个。</translation>
    </message>
    <message>
        <source>The relative error grows to %1, without a jump.</source>
        <translation>相对误差增长到 %1，没有突变。</translation>
    </message>
    <message>
        <source>Operations whose buffers are not all known: %L1.</source>
        <translation>缓冲区不完全已知的操作：%L1 个。</translation>
    </message>
    <message>
        <source>Differences while two streams were using a buffer were left out.</source>
        <translation>已略去两个流同时使用缓冲区期间的差异。</translation>
    </message>
    <message>
        <source>Differences in words that look like addresses were left out.</source>
        <translation>已略去看起来像地址的字中的差异。</translation>
    </message>
    <message>
        <source>Differences in scratch memory, which never reached another buffer or the host, were left out.</source>
        <translation>已略去临时内存中从未传到其他缓冲区或主机的差异。</translation>
    </message>
    <message>
        <source>%1 is not a saved run.</source>
        <translation>%1 不是已保存的运行。</translation>
    </message>
    <message>
        <source>%1 holds more than %2 of fingerprints.</source>
        <translation>%1 包含的指纹超过 %2。</translation>
    </message>
    <message>
        <source>Thread %1 of block %2 has written element %3 at %4.</source>
        <translation>块 %2 的线程 %1 在 %4 写入了元素 %3。</translation>
    </message>
    <message>
        <source>The program has a graph in which kernels cannot be exchanged, such as one that the GPU changes or launches.</source>
        <translation>程序中有无法替换内核的图，例如由 GPU 修改或启动的图。</translation>
    </message>
    <message>
        <source>Its graph could not be run one node at a time, since other work was in flight.</source>
        <translation>由于还有其他工作在进行，无法逐个节点运行它的图。</translation>
    </message>
    <message>
        <source>Its graph cannot be run one node at a time. The GPU may change or launch it, or a node may wait for another branch or for the host.</source>
        <translation>无法逐个节点运行它的图。GPU 可能会修改或启动它，或者某个节点可能在等待另一分支或主机。</translation>
    </message>
    <message>
        <source>What moves cannot be chosen in this launch. That takes a kernel with -G, and a breakpoint in it. If the launch began before your choice, use Restart Launch.</source>
        <translation>在此次启动中无法选择哪些线程运行。这需要用 -G 构建的内核，且其中设有断点。如果此次启动早于您的选择，请重新开始此次启动。</translation>
    </message>
    <message>
        <source>Its warps cannot be held. %1</source>
        <translation>无法冻结它的线程束。%1</translation>
    </message>
    <message>
        <source>%1 is not a dense tensor of PyTorch&apos;s, or an array of NumPy&apos;s or CuPy&apos;s.</source>
        <translation>%1 既不是 PyTorch 的稠密张量，也不是 NumPy 或 CuPy 的数组。</translation>
    </message>
    <message>
        <source>A graph has made launch %L1, so Python has passed it nothing.</source>
        <translation>启动 %L1 来自图，因此 Python 没有向它传递任何内容。</translation>
    </message>
    <message>
        <source>Launch %L1 was not made from Python.</source>
        <translation>启动 %L1 不是从 Python 发起的。</translation>
    </message>
    <message>
        <source>Arguments are kept only for the last %L1 launches.</source>
        <translation>只保留最近 %L1 次启动的参数。</translation>
    </message>
    <message>
        <source>The arguments of launch %L1 are not known. They are noted under a debugger, with a driver for CUDA 12.4 or later.</source>
        <translation>启动 %L1 的参数未知。只有在调试器下且驱动支持 CUDA 12.4 或更高版本时才会记录参数。</translation>
    </message>
    <message>
        <source>No kernel has been launched.</source>
        <translation>尚未启动任何核函数。</translation>
    </message>
    <message>
        <source>The launch of this kernel is not known.</source>
        <translation>此核函数的启动未知。</translation>
    </message>
    <message>
        <source>Launch %L1 is not among those that are kept.</source>
        <translation>启动 %L1 不在保留的记录中。</translation>
    </message>
    <message>
        <source>%1 is far larger than the line&apos;s other values from memory.</source>
        <translation>%1 远大于该行从内存读取的其他值。</translation>
    </message>
    <message>
        <source>That needs a launch that can be replayed, and the memory of this one has not been saved.</source>
        <translation>这需要一次可以重放的启动，而本次启动的内存没有保存。</translation>
    </message>
    <message>
        <source>A Triton kernel&apos;s variables are copies of its values, so changing one would do nothing.</source>
        <translation>Triton 内核的变量是其值的副本，因此修改不会起作用。</translation>
    </message>
    <message>
        <source>%1 is a Triton kernel, which has variables only in a launch that begins with a breakpoint in it. Set one, and run the program to it.</source>
        <translation>%1 是 Triton 内核，只有在启动开始时其中已有断点，才会有变量。请设置断点，并将程序运行到该处。</translation>
    </message>
    <message>
        <source>The code that has shown the variables of %1 has not given the same bits as Triton&apos;s own. It rounds in another way, or the kernel is not repeatable. The program goes on with Triton&apos;s result.</source>
        <translation>显示 %1 变量的代码与 Triton 自己的代码得到的位不同。它的舍入方式不同，或者该内核不可重复。程序将使用 Triton 的结果继续运行。</translation>
    </message>
    <message>
        <source>Its description cannot be read.</source>
        <translation>无法读取其描述。</translation>
    </message>
    <message>
        <source>Triton has answered: %1</source>
        <translation>Triton 的回答：%1</translation>
    </message>
    <message>
        <source>The values of one program take more than %1 MiB.</source>
        <translation>单个程序的值占用超过 %1 MiB。</translation>
    </message>
    <message>
        <source>Compiling %1 with its variables</source>
        <translation>正在编译带变量的 %1</translation>
    </message>
    <message>
        <source>The variables of %1 cannot be shown. %2</source>
        <translation>无法显示 %1 的变量。%2</translation>
    </message>
    <message>
        <source>The launch could not be run again with Triton&apos;s own code. The program goes on with the result of the code that has shown its variables, which may round in another way.</source>
        <translation>无法用 Triton 自己的代码再次运行该启动。程序将使用显示变量的代码的结果继续运行，其舍入方式可能不同。</translation>
    </message>
    <message>
        <source>In the reference: %1</source>
        <translation>在参照中：%1</translation>
    </message>
    <message>
        <source>Start the program under the debugger, even if it could run without one until it stops.</source>
        <translation>在调试器下启动程序，即使它在停止之前可以不用调试器运行。</translation>
    </message>
    <message>
        <source>With --debugger-from-start, Warplight does not need to attach.</source>
        <translation>使用 --debugger-from-start 时，Warplight 无需附加。</translation>
    </message>
    <message>
        <source>The GPU cannot be looked at, since the program has crashed inside CUDA or the C library before the debugger had attached. With --debugger-from-start it can.</source>
        <translation>无法查看 GPU，因为程序在调试器附加之前已在 CUDA 或 C 库内部崩溃。使用 --debugger-from-start 即可查看。</translation>
    </message>
</context>
<context>
    <name>warplight::Transport</name>
    <message>
        <source>The connection to %1 was lost. %2</source>
        <translation>与 %1 的连接已断开。%2</translation>
    </message>
    <message>
        <source>Cannot connect to %1. %2</source>
        <translation>无法连接到 %1。%2</translation>
    </message>
    <message>
        <source>Cannot run %1: %2.</source>
        <translation>无法运行 %1：%2。</translation>
    </message>
    <message>
        <source>%1 said: %2</source>
        <translation>%1 的输出：%2</translation>
    </message>
    <message>
        <source>%1 ended before the monitor answered. It must pass its input on, as “docker exec -i” does.</source>
        <translation>%1 在监视器应答前已结束。它必须像“docker exec -i”那样转发输入。</translation>
    </message>
    <message>
        <source>There is no key for it. Copy the monitor&apos;s key file to %1.</source>
        <translation>没有对应的密钥。请将监视器的密钥文件复制到 %1。</translation>
    </message>
    <message>
        <source>It does not accept the key %1, or it is not a warplight-monitor.</source>
        <translation>它不接受密钥 %1，或者它不是 warplight-monitor。</translation>
    </message>
    <message>
        <source>It did not answer within %1 seconds.</source>
        <translation>它在 %1 秒内没有应答。</translation>
    </message>
    <message>
        <source>%1 Install this build of Warplight there, and start warplight-monitor again.</source>
        <translation>%1 请在那里安装此构建版本的 Warplight，并重新启动 warplight-monitor。</translation>
    </message>
    <message>
        <source>warplight-monitor is not installed there.</source>
        <translation>那里没有安装 warplight-monitor。</translation>
    </message>
</context>
<context>
    <name>warplight::VariableModel</name>
    <message>
        <source>Show more…</source>
        <translation>显示更多…</translation>
    </message>
    <message>
        <source>Add a watch…</source>
        <translation>添加监视…</translation>
    </message>
    <message>
        <source>%1
Before: %2</source>
        <translation>%1
之前：%2</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
</context>
<context>
    <name>warplight::VariableView</name>
    <message>
        <source>Variables</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>View as &amp;Buffer</source>
        <translation>作为缓冲区查看(&amp;B)</translation>
    </message>
    <message>
        <source>What Did This &amp;Launch Change?</source>
        <translation>这次启动改变了什么(&amp;L)？</translation>
    </message>
    <message>
        <source>Show Across &amp;Grid</source>
        <translation>在整个网格中显示(&amp;G)</translation>
    </message>
    <message>
        <source>Add &amp;Watch</source>
        <translation>添加监视(&amp;W)</translation>
    </message>
    <message>
        <source>Add to Wa&amp;rp Watch</source>
        <translation>添加到线程束监视(&amp;R)</translation>
    </message>
    <message>
        <source>Break When Value C&amp;hanges</source>
        <translation>值改变时中断(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Copy Value</source>
        <translation>复制值(&amp;C)</translation>
    </message>
    <message>
        <source>He&amp;xadecimal</source>
        <translation>十六进制(&amp;X)</translation>
    </message>
    <message>
        <source>Values over &amp;Time</source>
        <translation>值随时间的变化(&amp;T)</translation>
    </message>
    <message>
        <source>Where Did This Come &amp;From?</source>
        <translation>它从何而来？(&amp;F)</translation>
    </message>
    <message>
        <source>Who Wr&amp;ote This?</source>
        <translation>是谁写入的？(&amp;O)</translation>
    </message>
    <message>
        <source>Break When It Is Wr&amp;itten</source>
        <translation>写入时中断(&amp;I)</translation>
    </message>
</context>
<context>
    <name>warplight::WarpWatchPane</name>
    <message>
        <source>Add an expression</source>
        <translation>添加表达式</translation>
    </message>
    <message>
        <source>Warp</source>
        <translation>线程束</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>Show the 32 lanes of the focused warp, or every thread of its block</source>
        <translation>显示焦点线程束的 32 个通道，或其线程块的每个线程</translation>
    </message>
    <message>
        <source>Values by lane</source>
        <translation>各通道的值</translation>
    </message>
    <message>
        <source>The focus is on the host. Stop in a kernel, or pick a block in the Grid, to see values across a warp.</source>
        <translation>焦点在主机上。请停在核函数中，或在网格中选择线程块，以查看整个线程束的值。</translation>
    </message>
    <message>
        <source>&amp;Remove This Column</source>
        <translation>移除此列(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Keep This Column</source>
        <translation>保留此列(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Copy Table</source>
        <translation>复制表格(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Export as CSV…</source>
        <translation>导出为 CSV(&amp;E)…</translation>
    </message>
    <message>
        <source>Export Warp Watch</source>
        <translation>导出线程束监视</translation>
    </message>
    <message>
        <source>Threads to show</source>
        <translation>要显示的线程</translation>
    </message>
    <message>
        <source>This line has no numeric variables. Add an expression above.</source>
        <translation>此行没有数值变量。请在上方添加表达式。</translation>
    </message>
</context>
<context>
    <name>warplight::WatchPane</name>
    <message>
        <source>The program is not stopped.</source>
        <translation>程序没有停止。</translation>
    </message>
</context>
<context>
    <name>warplight::WhyPane</name>
    <message>
        <source>a copy</source>
        <translation>一次复制</translation>
    </message>
    <message>
        <source>a fill</source>
        <translation>一次填充</translation>
    </message>
    <message>
        <source>an allocation</source>
        <translation>一次分配</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>为什么</translation>
    </message>
    <message>
        <source>The search was cancelled.</source>
        <translation>搜索已取消。</translation>
    </message>
    <message>
        <source>After a fault, a failed assertion or a finding, choose Debug → Why?</source>
        <translation>出现故障、断言失败或发现之后，请选择“调试 → 为什么？”</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Expression</source>
        <translation>表达式</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>By</source>
        <translation>写入者</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>Runs the program again, up to that line in that thread</source>
        <translation>重新运行程序，直到该线程的那一行</translation>
    </message>
    <message>
        <source>No GPU thread and line are known for this row.</source>
        <translation>不知道此行对应的 GPU 线程和源代码行。</translation>
    </message>
    <message>
        <source>This row has no other input.</source>
        <translation>此行没有其他输入。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Stop There</source>
        <translation>停在那里</translation>
    </message>
    <message>
        <source>Follow Another Input</source>
        <translation>追踪另一个输入</translation>
    </message>
    <message>
        <source>Search Again</source>
        <translation>重新搜索</translation>
    </message>
</context>
<context>
    <name>warplight::Workspace</name>
    <message>
        <source>The focus has not moved since the program stopped.</source>
        <translation>程序停止后焦点没有移动过。</translation>
    </message>
</context>
<context>
    <name>warplight::WriterSearch</name>
    <message>
        <source>This run has ended before that moment, so the program does not do the same each time.</source>
        <translation>这次运行在那一时刻之前就结束了，可见程序每次的行为并不相同。</translation>
    </message>
    <message>
        <source>The search for the writer did not come to its end.</source>
        <translation>对写入者的查找未能完成。</translation>
    </message>
    <message>
        <source>This needs a live program that has stopped.</source>
        <translation>这需要一个已停下的活动程序。</translation>
    </message>
    <message>
        <source>%1 is more than one number. Choose one of them.</source>
        <translation>%1 不止一个数值。请选择其中一个。</translation>
    </message>
    <message>
        <source>This launch cannot be replayed. %1</source>
        <translation>这次启动无法重放。%1</translation>
    </message>
    <message>
        <source>Warplight has not started this process, so it cannot run it again.</source>
        <translation>该进程不是由 Warplight 启动的，因此无法重新运行。</translation>
    </message>
    <message>
        <source>Earlier launches can be searched only in a run that has one process.</source>
        <translation>只有在单进程的运行中才能查找更早的启动。</translation>
    </message>
    <message>
        <source>It is not in an allocation, so another run could not find it.</source>
        <translation>它不在任何分配中，因此另一次运行无法找到它。</translation>
    </message>
    <message>
        <source>Nothing has been launched, copied or filled before.</source>
        <translation>此前没有任何启动、复制或填充。</translation>
    </message>
    <message>
        <source>No thread is known for this write.</source>
        <translation>这次写入的线程未知。</translation>
    </message>
    <message>
        <source>A graph has made this launch, and another run cannot find it.</source>
        <translation>这次启动由图发起，另一次运行无法找到它。</translation>
    </message>
    <message>
        <source>In this run, other memory lies there. Choose the value again.</source>
        <translation>在本次运行中，那里是别的内存。请重新选择该值。</translation>
    </message>
</context>
<context>
    <name>warplight::WritersPane</name>
    <message>
        <source>Writers</source>
        <translation>写入者</translation>
    </message>
    <message>
        <source>Running the program again, with a watch on %1…</source>
        <translation>正在重新运行程序并监视 %1…</translation>
    </message>
    <message>
        <source>Right-click a value in GPU memory, and choose Who Wrote This?</source>
        <translation>右键单击 GPU 内存中的某个值，选择“是谁写入的？”。</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在查找…</translation>
    </message>
    <message>
        <source>This line reads more than one value from memory. Whose writer do you want?</source>
        <translation>此行从内存读取了不止一个值。要查找哪一个的写入者？</translation>
    </message>
    <message>
        <source>Read %1</source>
        <translation>第 %1 次读取</translation>
    </message>
    <message>
        <source>No kernel, copy or fill has written it.</source>
        <translation>没有任何内核、复制或填充写入过它。</translation>
    </message>
    <message>
        <source>It was written earlier than a replay can reach, if at all. Another run can watch it from the start.</source>
        <translation>即使它被写入过，也早于重放所能到达的时刻。再运行一次可以从头监视它。</translation>
    </message>
    <message>
        <source>%1 holds %2. %3</source>
        <translation>%1 的值为 %2。%3</translation>
    </message>
    <message>
        <source>a copy</source>
        <translation>一次复制</translation>
    </message>
    <message>
        <source>a fill</source>
        <translation>一次填充</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>行</translation>
    </message>
    <message>
        <source>By</source>
        <translation>写入者</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>线程块</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>Replays the launch up to that write</source>
        <translation>重放这次启动，直到那次写入</translation>
    </message>
    <message>
        <source>Runs the program again, up to that write</source>
        <translation>重新运行程序，直到那次写入</translation>
    </message>
    <message>
        <source>Run Again to Find Out</source>
        <translation>重新运行以查明</translation>
    </message>
    <message>
        <source>Run Again for Earlier Writers</source>
        <translation>重新运行以查找更早的写入者</translation>
    </message>
    <message>
        <source>Ends this run, and starts the program again</source>
        <translation>结束这次运行，并重新启动程序</translation>
    </message>
    <message>
        <source>Stop There</source>
        <translation>停在那里</translation>
    </message>
</context>
<context>
    <name>warplight::dap::Adapter</name>
    <message>
        <source>This run has no debugger. It can only be stopped.</source>
        <translation>本次运行没有调试器，只能将其停止。</translation>
    </message>
    <message>
        <source>Warplight does not know the request “%1”.</source>
        <translation>Warplight 不认识请求“%1”。</translation>
    </message>
    <message>
        <source>Warplight needs an editor that counts lines from 1, and names files by their paths.</source>
        <translation>Warplight 要求编辑器从 1 开始计行，并用路径表示文件。</translation>
    </message>
    <message>
        <source>An adapter serves only one run.</source>
        <translation>一个适配器只服务一次运行。</translation>
    </message>
    <message>
        <source>The start was cancelled.</source>
        <translation>启动已取消。</translation>
    </message>
    <message>
        <source>A core dump cannot run.</source>
        <translation>核心转储无法运行。</translation>
    </message>
    <message>
        <source>Only a GPU thread can go backwards.</source>
        <translation>只有 GPU 线程可以后退。</translation>
    </message>
    <message>
        <source>No kernel is running.</source>
        <translation>没有正在运行的核函数。</translation>
    </message>
    <message>
        <source>The search is under way already.</source>
        <translation>搜索已在进行中。</translation>
    </message>
</context>
<context>
    <name>warplight::dap::Announcer</name>
    <message>
        <source>%L1 bytes of output came too fast to be shown.</source>
        <translation>有 %L1 字节的输出来得太快，未能显示。</translation>
    </message>
    <message>
        <source>The debugger has stopped answering.</source>
        <translation>调试器已停止响应。</translation>
    </message>
</context>
<context>
    <name>warplight::dap::Breakpoints</name>
    <message>
        <source>A breakpoint&apos;s source needs a path.</source>
        <translation>断点的源文件需要路径。</translation>
    </message>
    <message>
        <source>Lines are counted from 1.</source>
        <translation>行号从 1 开始。</translation>
    </message>
    <message>
        <source>This data breakpoint is from another run.</source>
        <translation>此数据断点来自另一次运行。</translation>
    </message>
    <message>
        <source>The log is full. Further hits of logpoints are not shown.</source>
        <translation>日志已满。日志点的后续命中将不再显示。</translation>
    </message>
</context>
<context>
    <name>warplight::dap::Client</name>
    <message>
        <source>A message is not a request.</source>
        <translation>消息不是请求。</translation>
    </message>
</context>
<context>
    <name>warplight::dap::Inspector</name>
    <message>
        <source>Nothing is being debugged.</source>
        <translation>当前没有调试任何程序。</translation>
    </message>
    <message>
        <source>The program is running. Pause it first.</source>
        <translation>程序正在运行。请先暂停。</translation>
    </message>
    <message>
        <source>The program has moved on.</source>
        <translation>程序已继续执行。</translation>
    </message>
</context>
<context>
    <name>warplight::dap::Threads</name>
    <message>
        <source>There is no such thread at this stop.</source>
        <translation>此次停止时没有该线程。</translation>
    </message>
    <message>
        <source>That thread is in another process. Choose that process&apos;s frame first.</source>
        <translation>该线程属于另一个进程。请先选择那个进程的帧。</translation>
    </message>
    <message>
        <source>There is no such frame at this stop.</source>
        <translation>此次停止时没有该帧。</translation>
    </message>
    <message>
        <source>Only the place of this frame is known, and not its variables.</source>
        <translation>只知道此帧的位置，不知道它的变量。</translation>
    </message>
    <message>
        <source>The program</source>
        <translation>程序</translation>
    </message>
    <message>
        <source>GPU %1</source>
        <translation>GPU %1</translation>
    </message>
    <message>
        <source>GPU: %1 at %2</source>
        <translation>GPU：%1 个位于 %2</translation>
    </message>
    <message>
        <source>Host thread %1  %2</source>
        <translation>主机线程 %1  %2</translation>
    </message>
    <message>
        <source>Only the innermost %1 frames are shown.</source>
        <translation>只显示最内层的 %1 帧。</translation>
    </message>
    <message>
        <source>Python</source>
        <translation>Python</translation>
    </message>
    <message>
        <source>That process is not stopped.</source>
        <translation>该进程未停止。</translation>
    </message>
    <message>
        <source>Compiled code</source>
        <translation>已编译的代码</translation>
    </message>
    <message>
        <source>Choose this frame to bring a debugger</source>
        <translation>选择此帧以连接调试器</translation>
    </message>
</context>
<context>
    <name>warplight::dap::Values</name>
    <message>
        <source>The program has moved on.</source>
        <translation>程序已继续执行。</translation>
    </message>
    <message>
        <source>Locals</source>
        <translation>局部变量</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>寄存器</translation>
    </message>
    <message>
        <source>This value can only be looked at.</source>
        <translation>此值只能查看。</translation>
    </message>
    <message>
        <source>“%1” does not name one value here.</source>
        <translation>“%1”在此处不能唯一确定一个值。</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation>通道</translation>
    </message>
    <message>
        <source>It has exited.</source>
        <translation>它已退出。</translation>
    </message>
    <message>
        <source>%1 (diverged)</source>
        <translation>%1（已分叉）</translation>
    </message>
    <message>
        <source>lane %1 %2</source>
        <translation>通道 %1 %2</translation>
    </message>
</context>
</TS>
