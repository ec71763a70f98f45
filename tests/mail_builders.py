"""Small mails in the forms that mail programs give them."""

import base64
import struct
import zlib


def mail(subject, content_type, body):
    head = (
        f"From: office@example.org\r\nTo: crew@example.org\r\nSubject: {subject}\r\n"
        f"MIME-Version: 1.0\r\n"
    )
    return head.encode() + mime_part(content_type, body)


def mime_part(content_type, body, file_name=None):
    head = f"Content-Type: {content_type}\r\n"
    if file_name:
        head += f'Content-Disposition: attachment; filename="{file_name}"\r\n'
    body = body if isinstance(body, bytes) else body.encode()
    if not content_type.startswith("multipart/"):
        head += "Content-Transfer-Encoding: base64\r\n"
        body = base64.encodebytes(body).replace(b"\n", b"\r\n")
    return head.encode() + b"\r\n" + body


def parted(*parts, boundary="b"):
    mark = b"--" + boundary.encode()
    return b"".join(mark + b"\r\n" + part + b"\r\n" for part in parts) + mark + b"--\r\n"


def compressed_rtf(rtf):
    """In MS-OXRTFCP's form, with every byte a literal."""
    tokens = [bytes([byte]) for byte in rtf] + [struct.pack(">H", (207 + len(rtf)) % 4096 << 4)]
    body = b""
    for at in range(0, len(tokens), 8):
        group = tokens[at : at + 8]
        body += bytes([sum(1 << n for n, t in enumerate(group) if len(t) == 2)]) + b"".join(group)
    check = zlib.crc32(body, 0xFFFFFFFF) ^ 0xFFFFFFFF
    return struct.pack("<II4sI", len(body) + 12, len(rtf), b"LZFu", check) + body


def winmail(rtf=None, files=()):
    """A TNEF stream with a body in RTF, and (name, bytes) for each file."""

    def attribute(level, name, data):
        check = struct.pack("<H", sum(data) & 0xFFFF)
        return struct.pack("<BII", level, name, len(data)) + data + check

    out = struct.pack("<IH", 0x223E9F78, 1)
    out += attribute(1, 0x00089006, struct.pack("<I", 0x10000))
    out += attribute(1, 0x00069007, struct.pack("<II", 1252, 0))
    out += attribute(1, 0x00078008, b"IPM.Microsoft Mail.Note\0")
    if rtf:
        value = compressed_rtf(rtf)
        head = struct.pack("<IHHII", 1, 0x0102, 0x1009, 1, len(value))
        out += attribute(1, 0x00069003, head + value + bytes(-len(value) % 4))
    for name, data in files:
        out += attribute(2, 0x00069002, struct.pack("<HiHHI", 1, -1, 0, 0, 0))
        out += attribute(2, 0x00018010, name.encode() + b"\0")
        out += attribute(2, 0x0006800F, data)
    return out


def signed_data(content, in_pieces=False):
    """A CMS SignedData around `content`, which is not encrypted. Its signature is a dummy.

    With `in_pieces`, lengths are left open and the content is cut up, as streaming signers do.
    """

    def value(tag, *parts):
        data = b"".join(parts)
        size = bytes([len(data)]) if len(data) < 128 else b"\x82" + len(data).to_bytes(2, "big")
        return bytes([tag]) + size + data

    def open_ended(tag, *parts):
        return bytes([tag, 0x80]) + b"".join(parts) + b"\0\0"

    def name(digits):
        return value(0x06, bytes.fromhex(digits))

    outer = open_ended if in_pieces else value
    pieces = (value(0x04, content[at : at + 100]) for at in range(0, len(content), 100))
    octets = open_ended(0x24, *pieces) if in_pieces else value(0x04, content)
    one, sha256 = value(0x02, b"\1"), value(0x30, name("608648016503040201"))
    issuer = value(0x30, value(0x31, value(0x30, name("550403"), value(0x0C, b"Test"))))
    rsa = value(0x30, name("2a864886f70d010101"), b"\x05\0")
    signer = value(0x30, one, value(0x30, issuer, one), sha256, rsa, value(0x04, bytes(range(256))))
    inner = outer(0x30, name("2a864886f70d010701"), outer(0xA0, octets))
    signed = outer(0x30, one, value(0x31, sha256), inner, value(0x31, signer))
    return outer(0x30, name("2a864886f70d010702"), outer(0xA0, signed))


def compound_file(tree):
    """An OLE file of small streams. A dict is a storage, and bytes are a stream."""
    none, end = 0xFFFFFFFF, 0xFFFFFFFE
    entries, small, small_table = [], bytearray(), []

    def chain(start, count):
        return [*range(start + 1, start + count), end] if count else []

    def add(name, node, kind):
        entry = {"name": name, "kind": kind, "start": 0, "size": 0}
        entry |= dict.fromkeys(["left", "right", "child"], none)
        entries.append(entry)
        number = len(entries) - 1
        if kind == 2:
            assert len(node) < 4096
            entry.update(start=len(small_table) if node else end, size=len(node))
            small_table.extend(chain(len(small_table), -(-len(node) // 64)))
            small.extend(node + bytes(-len(node) % 64))
        else:
            names = sorted(node, key=lambda name: (len(name), name.upper()))
            inner = [add(n, node[n], 1 if isinstance(node[n], dict) else 2) for n in names]
            entry["child"] = balanced(inner)
        return number

    def balanced(numbers):
        if not numbers:
            return none
        half = len(numbers) // 2
        entries[numbers[half]].update(
            left=balanced(numbers[:half]), right=balanced(numbers[half + 1 :])
        )
        return numbers[half]

    def table(numbers):
        return struct.pack(f"<{len(numbers)}I", *numbers) + b"\xff" * (-len(numbers) * 4 % 512)

    add("Root Entry", tree, 5)
    entries[0].update(start=1, size=len(small))
    directory = b"".join(
        struct.pack(
            "<64sHBBIII36xIQ",
            e["name"].encode("utf-16-le"),
            2 * len(e["name"]) + 2,
            e["kind"],
            1,
            *(e[key] for key in ("left", "right", "child", "start", "size")),
        )
        for e in entries
    )
    blocks = [b + bytes(-len(b) % 512) for b in (bytes(small), table(small_table), directory)]
    sectors, starts = [0xFFFFFFFD], []
    for block in blocks:
        starts.append(len(sectors))
        sectors += chain(len(sectors), len(block) // 512)
    assert len(sectors) <= 128
    head = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16xHHHHH6x9I",
        *(
            0x3E,
            3,
            0xFFFE,
            9,
            6,
            0,
            1,
            starts[2],
            0,
            4096,
            starts[1],
            len(blocks[1]) // 512,
            end,
            0,
        ),
    )
    return head + bytes(4) + b"\xff" * 432 + table(sectors) + b"".join(blocks)


def _mapi(properties, head):
    """By a property's number: a str, an int, bytes, a dict for a message, or (8-bit text,)."""
    storage, listing = {}, head
    for number, value in properties.items():
        if isinstance(value, int):
            listing += struct.pack("<HHIQ", 0x0003, number, 6, value)
            continue
        if isinstance(value, str):
            kind, data, size = 0x001F, value.encode("utf-16-le"), 2 * len(value) + 2
        elif isinstance(value, tuple):
            kind, data, size = 0x001E, value[0], len(value[0]) + 1
        elif isinstance(value, dict):
            kind, data, size = 0x000D, value, 0xFFFFFFFF
        else:
            kind, data, size = 0x0102, value, len(value)
        listing += struct.pack("<HHIQ", kind, number, 6, size)
        storage[f"__substg1.0_{number:04X}{kind:04X}"] = data
    return storage | {"__properties_version1.0": listing}


SUBJECT, BODY, RTF_BODY, MESSAGE_CLASS = 0x0037, 0x1000, 0x1009, 0x001A


def outlook_item(properties, attachments=(), is_inner=False):
    """Each attachment is (name, content type, bytes), or (name, None, an inner item)."""
    count = len(attachments)
    head = struct.pack("<8x4I", 0, count, 0, count) + bytes(0 if is_inner else 8)
    usual = {MESSAGE_CLASS: "IPM.Note", 0x0C1A: "Office", 0x0C1F: "office@example.org"}
    item = _mapi(usual | {0x340D: 0x40000} | properties, head)
    for number, (name, content_type, data) in enumerate(attachments):
        fields = {0x3001: name, 0x3701: data, 0x3705: 1 if content_type else 5}
        fields |= {0x3707: name, 0x370E: content_type} if content_type else {}
        item[f"__attach_version1.0_#{number:08X}"] = _mapi(fields, bytes(8))
    return item


def msg(properties, attachments=()):
    names = {f"__substg1.0_000{n}0102": b"" for n in (2, 3, 4)}
    return compound_file(outlook_item(properties, attachments) | {"__nameid_version1.0": names})
