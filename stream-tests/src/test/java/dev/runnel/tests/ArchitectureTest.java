package dev.runnel.tests;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.runnel.Stream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.net.URL;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/dev/runnel/tests/"))
            .importPackages("dev.runnel");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(LIBRARY);
    }

    @Test
    void aPackageIsHiddenExactlyIfItsNameSaysInternal() throws IOException {
        Set<String> exported = new HashSet<>();
        for (URL descriptor : Collections.list(getClass().getClassLoader().getResources("module-info.class"))) {
            try (InputStream in = descriptor.openStream()) {
                ModuleDescriptor.read(in).exports().stream()
                        .filter(export -> !export.isQualified())
                        .forEach(export -> exported.add(export.source()));
            }
        }
        assertThat(LIBRARY.stream().map(JavaClass::getPackageName).distinct())
                .contains("dev.runnel", "dev.runnel.io", "dev.runnel.kafka", "dev.runnel.testkit")
                .allMatch(name -> exported.contains(name) != name.contains(".internal"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"dev.runnel.io..", "dev.runnel.kafka..", "dev.runnel.testkit.."})
    void theOtherModulesUseOnlyExportedApi(String module) {
        noClasses()
                .that()
                .resideInAPackage(module)
                .should()
                .dependOnClassesThat(resideInAPackage("dev.runnel..internal..").and(resideOutsideOfPackage(module)))
                .check(LIBRARY);
    }

    @Test
    void operatorLogicDoesNotMentionStream() {
        noClasses()
                .that()
                .resideInAPackage("dev.runnel.internal..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Stream.class)
                .check(LIBRARY);
    }
}
