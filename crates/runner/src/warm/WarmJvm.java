package ladderpipe;

import com.sun.management.OperatingSystemMXBean;
import java.io.*;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashMap;
import java.util.Map;

// Runs one program on many inputs, each with classes and standard streams of its own. The request
// and the reports are described in `mod.rs`. The argument, if there is one, is the jar
// that holds the program's runtime. This file must compile with Java 8.
public final class WarmJvm {
    private static final int ENDED = 1;
    private static final int OUT_OF_TIME = 2;
    private static final int UNKNOWN = 3;

    private static final int MOST_PRINTED_BYTES = 64 << 10;
    private static final int LOOK_EVERY_MILLISECONDS = 10;

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final OperatingSystemMXBean PROCESS =
            (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();

    private static final Map<String, byte[]> classFiles = new HashMap<>();
    private static ClassLoader runtime = ClassLoader.getSystemClassLoader().getParent();
    private static String mainClass;

    public static void main(String[] arguments) throws Exception {
        DataInputStream request = new DataInputStream(System.in);
        DataOutputStream reports = new DataOutputStream(
                new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        if (arguments.length > 0) {
            runtime = new URLClassLoader(new URL[] {new File(arguments[0]).toURI().toURL()}, runtime);
        }
        long timeForEach = request.readLong();
        long timeForAll = request.readLong();
        mainClass = new String(readBytes(request), "UTF-8");
        for (int left = request.readInt(); left > 0; left--) {
            String name = new String(readBytes(request), "UTF-8");
            classFiles.put(name, readBytes(request));
        }
        for (int left = request.readInt(); left > 0; left--) {
            Case next = new Case(readBytes(request));
            boolean canGoOn = next.runAndReport(timeForEach, reports);
            reports.flush();
            if (!canGoOn || PROCESS.getProcessCpuTime() > timeForAll) {
                break;
            }
        }
        // Nothing else stops a case that is still running.
        Runtime.getRuntime().halt(0);
    }

    // The program calls this in the place of `System.exit`. Its result is fixed before the error is
    // thrown, so whatever a `catch` or a `finally` goes on to print does not count.
    public static void exit(int status) {
        ((Case) Thread.currentThread()).end(status);
        throw new Error("the program has called System.exit");
    }

    private static byte[] readBytes(DataInputStream request) throws IOException {
        byte[] bytes = new byte[request.readInt()];
        request.readFully(bytes);
        return bytes;
    }

    private static void writeBytes(DataOutputStream reports, byte[] bytes) throws IOException {
        reports.writeInt(bytes.length);
        reports.write(bytes);
    }

    // The program's main thread on one input.
    private static final class Case extends Thread {
        private final Printed stdout = new Printed();
        private final Printed stderr = new Printed();
        private final PrintStream out = stdout.asStandardStream();
        private final PrintStream err = stderr.asStandardStream();
        private final Method main;
        private boolean hasEnded;
        private boolean hasBrokenTheJvm;
        private int status;
        private long threadTime;

        Case(byte[] input) throws Exception {
            super("main");
            System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
            System.setOut(out);
            System.setErr(err);
            main = new FreshClasses().loadClass(mainClass).getMethod("main", String[].class);
            if (!Modifier.isStatic(main.getModifiers()) || main.getReturnType() != void.class) {
                throw new NoSuchMethodException("main");
            }
            main.setAccessible(true);
        }

        @Override
        public void run() {
            try {
                main.invoke(null, (Object) new String[0]);
                end(0);
            } catch (InvocationTargetException wrapped) {
                crash(wrapped.getCause());
            } catch (Throwable fromAnInitializer) {
                crash(fromAnInitializer);
            }
        }

        private void crash(Throwable uncaught) {
            // Running out of memory or of stack may have left a class of the JDK half made.
            hasBrokenTheJvm = uncaught instanceof VirtualMachineError;
            if (!hasEnded) {
                System.err.print("Exception in thread \"main\" ");
                uncaught.printStackTrace();
                end(1);
            }
        }

        void end(int status) {
            if (hasEnded) {
                return;
            }
            this.status = status;
            threadTime = THREADS.getCurrentThreadCpuTime();
            stdout.seal(out);
            stderr.seal(err);
            hasEnded = true;
        }

        // Returns whether this JVM is fit for another case.
        boolean runAndReport(long mostTime, DataOutputStream reports) throws Exception {
            long startedAt = System.nanoTime();
            long timeBefore = PROCESS.getProcessCpuTime();
            long processTime;
            start();
            do {
                join(LOOK_EVERY_MILLISECONDS);
                processTime = PROCESS.getProcessCpuTime() - timeBefore;
            } while (isAlive() && processTime <= mostTime);
            boolean isRunning = isAlive();

            if (isRunning) {
                reports.writeByte(hasEnded ? UNKNOWN : OUT_OF_TIME);
            } else {
                boolean isKnown = hasEnded && !hasBrokenTheJvm && stdout.isWhole && stderr.isWhole;
                reports.writeByte(isKnown ? ENDED : UNKNOWN);
            }
            reports.writeInt(status);
            // The process's time covers the collector and the compiler, but it moves in coarse steps.
            reports.writeLong(Math.max(processTime, threadTime));
            reports.writeLong(System.nanoTime() - startedAt);
            writeBytes(reports, stdout.kept.toByteArray());
            writeBytes(reports, stderr.kept.toByteArray());
            return !isRunning && !hasBrokenTheJvm;
        }
    }

    // What a case has printed on one stream.
    private static final class Printed extends OutputStream {
        final ByteArrayOutputStream kept = new ByteArrayOutputStream();
        // Whether a new process would have printed just what is kept, and at little cost.
        boolean isWhole = true;
        private boolean isSealing;
        private boolean isSealed;

        PrintStream asStandardStream() throws IOException {
            return new PrintStream(new BufferedOutputStream(this), true, "UTF-8");
        }

        // JDKs differ in how much of what was never flushed gets out, so none may be left.
        void seal(PrintStream stream) {
            isSealing = true;
            stream.flush();
            isSealed = true;
        }

        @Override
        public void write(int single) {
            write(new byte[] {(byte) single}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            if (isSealed) {
                return;
            }
            if (isSealing || length > MOST_PRINTED_BYTES - kept.size()) {
                isWhole = false;
            } else {
                kept.write(bytes, start, length);
            }
        }
    }

    // Defines the program's classes anew, so that their static fields start afresh.
    private static final class FreshClasses extends ClassLoader {
        FreshClasses() {
            super(runtime);
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.equals(WarmJvm.class.getName())) {
                return WarmJvm.class;
            }
            byte[] file = classFiles.get(name);
            if (file == null) {
                return runtime.loadClass(name);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, file, 0, file.length);
        }
    }
}
