"""A python-for-android hook. It adds to the manifest what no setting can."""

from pathlib import Path

# The share sheet reads our files through this.
PROVIDER = """
    <provider android:name="androidx.core.content.FileProvider" android:authorities="${applicationId}.files"
              android:exported="false" android:grantUriPermissions="true">
        <meta-data android:name="android.support.FILE_PROVIDER_PATHS" android:resource="@xml/shared_files" />
    </provider>
"""
# Since Android 11, an app sees no voice unless it asks for one.
VOICES = """
    <queries><intent><action android:name="android.intent.action.TTS_SERVICE" /></intent></queries>
"""
# Since Android 10, uninstalling then asks whether to keep the games.
FRAGILE = '<application android:hasFragileUserData="true" '


def before_apk_assemble(_):
    """It is called in the project that Gradle is about to build."""
    manifest = Path("src/main/AndroidManifest.xml")
    before, after = manifest.read_text(encoding="utf-8").split("</application>")
    before = before.replace("<application ", FRAGILE)
    manifest.write_text(f"{before}{PROVIDER}</application>{VOICES}{after}", encoding="utf-8")
