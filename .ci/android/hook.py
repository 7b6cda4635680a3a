"""A python-for-android hook. The share sheet needs a provider in the manifest, and no setting can add one."""

from pathlib import Path

PROVIDER = """
    <provider android:name="androidx.core.content.FileProvider" android:authorities="${applicationId}.files"
              android:exported="false" android:grantUriPermissions="true">
        <meta-data android:name="android.support.FILE_PROVIDER_PATHS" android:resource="@xml/shared_files" />
    </provider>
"""


def before_apk_assemble(_):
    """It is called in the project that Gradle is about to build."""
    manifest = Path("src/main/AndroidManifest.xml")
    before, after = manifest.read_text(encoding="utf-8").split("</application>")
    manifest.write_text(f"{before}{PROVIDER}</application>{after}", encoding="utf-8")
