"""A self-signed certificate for a test's own server."""

import shutil
import ssl
import subprocess
import unittest

# Settings of our own, because on Windows openssl often cannot find the ones that it came with.
_SETTINGS = """
[req]
distinguished_name = subject
x509_extensions = extensions
[subject]
[extensions]
basicConstraints = critical, CA:true
subjectKeyIdentifier = hash
subjectAltName = {name}
"""


def self_signed(folder, name):
    """The server's TLS context, and the file that a client has to trust."""
    if not shutil.which("openssl"):
        raise unittest.SkipTest("no openssl program to make a certificate with")
    settings, key, certificate = (folder / f for f in ("openssl.cnf", "key.pem", "certificate.pem"))
    settings.write_text(_SETTINGS.format(name=name), "ascii")
    words = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1"
    files = ["-config", settings, "-keyout", key, "-out", certificate]
    subprocess.run([*words.split(), "-subj", "/CN=test", *files], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context, certificate
