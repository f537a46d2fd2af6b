import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;

// On Windows `java` reads its arguments in the system's code page, which may have no Korean. So a
// class with such a name is started from this one, in whose source any name can be written.
public class StartMain {
    public static void main(String[] arguments) throws Throwable {
        Method main = Class.forName("{main}").getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        MethodHandles.lookup().unreflect(main).asFixedArity().invoke(arguments);
    }
}
