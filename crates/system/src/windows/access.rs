//! Who owns a folder, and who may write to it. `WindowsAccess.java` is the twin.

use std::ffi::c_void;
use std::os::windows::ffi::OsStrExt;
use std::path::Path;
use std::ptr::null_mut;
use std::{io, iter, slice};

use windows_sys::Win32::Foundation::{CloseHandle, GENERIC_ALL, GENERIC_WRITE, LocalFree};
use windows_sys::Win32::Security::Authorization::{
    ConvertSidToStringSidW, ConvertStringSecurityDescriptorToSecurityDescriptorW,
    GetNamedSecurityInfoW, SDDL_REVISION_1, SE_FILE_OBJECT,
};
use windows_sys::Win32::Security::{
    ACCESS_ALLOWED_ACE, DACL_SECURITY_INFORMATION, GetAce, GetTokenInformation,
    OWNER_SECURITY_INFORMATION, PSID, SECURITY_ATTRIBUTES, TOKEN_QUERY, TOKEN_USER, TokenUser,
};
use windows_sys::Win32::Storage::FileSystem::{
    CreateDirectoryW, DELETE, FILE_ADD_FILE, FILE_ADD_SUBDIRECTORY, FILE_DELETE_CHILD, WRITE_DAC,
    WRITE_OWNER,
};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, OpenProcessToken};

/// The system, the administrators, and two names for the owner.
const TRUSTED: [&str; 4] = ["S-1-5-18", "S-1-5-32-544", "S-1-3-0", "S-1-3-4"];

/// A sandboxed program's rights hold only together with those of its user.
const SANDBOXES: &str = "S-1-15-";

const EVERYONE: &str = "S-1-1-0";
const ALLOWING_ENTRY: u8 = 0;
const WRITING: u32 = FILE_ADD_FILE
    | FILE_ADD_SUBDIRECTORY
    | FILE_DELETE_CHILD
    | DELETE
    | WRITE_DAC
    | WRITE_OWNER
    | GENERIC_WRITE
    | GENERIC_ALL;

/// The security ids of a folder that are neither this user's nor the system's.
pub struct Strangers {
    pub owner: Option<String>,
    pub writers: Vec<String>,
}

/// Memory that Windows has allocated for us.
struct Allocated(*mut c_void);

impl Drop for Allocated {
    fn drop(&mut self) {
        // SAFETY: the calls that fill this in ask for `LocalFree`, which also takes null.
        unsafe { LocalFree(self.0) };
    }
}

fn succeeded(answer: i32) -> io::Result<()> {
    if answer == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

fn wide(text: impl AsRef<std::ffi::OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain(iter::once(0)).collect()
}

/// # Safety
/// `id` must point at a security id.
unsafe fn text_of(id: PSID) -> io::Result<String> {
    let mut text = null_mut();
    // SAFETY: on success, `text` points at a string that ends in zero.
    unsafe {
        succeeded(ConvertSidToStringSidW(id, &mut text))?;
        let _freed = Allocated(text.cast());
        let length = (0..).take_while(|at| *text.add(*at) != 0).count();
        Ok(String::from_utf16_lossy(slice::from_raw_parts(text, length)))
    }
}

fn this_user() -> io::Result<String> {
    let (mut token, mut buffer, mut used) = (null_mut(), [0u64; 32], 0);
    // SAFETY: the buffer is aligned, and has room for the answer and the longest security id.
    unsafe {
        succeeded(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &mut token))?;
        let (place, size) = (buffer.as_mut_ptr().cast(), size_of_val(&buffer) as u32);
        let read = succeeded(GetTokenInformation(token, TokenUser, place, size, &mut used));
        CloseHandle(token);
        read?;
        text_of((*place.cast::<TOKEN_USER>()).User.Sid)
    }
}

pub fn strangers_at(folder: &Path) -> io::Result<Strangers> {
    let (mut owner, mut list, mut whole) = (null_mut(), null_mut(), Allocated(null_mut()));
    let mut writers = Vec::new();
    // SAFETY: `owner`, `list` and its entries point into `whole`, which lives to the end.
    let owner = unsafe {
        let error = GetNamedSecurityInfoW(
            wide(folder).as_ptr(),
            SE_FILE_OBJECT,
            OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION,
            &mut owner,
            null_mut(),
            &mut list,
            null_mut(),
            &mut whole.0,
        );
        if error != 0 {
            return Err(io::Error::from_raw_os_error(error as i32));
        }
        // With no list, as on a FAT disk, anyone may write.
        writers.extend(list.is_null().then(|| EVERYONE.to_owned()));
        for at in 0..list.as_ref().map_or(0, |it| it.AceCount) {
            let mut entry = null_mut();
            succeeded(GetAce(list, at.into(), &mut entry))?;
            let entry = entry.cast::<ACCESS_ALLOWED_ACE>();
            if (*entry).Header.AceType == ALLOWING_ENTRY && (*entry).Mask & WRITING != 0 {
                writers.push(text_of((&raw mut (*entry).SidStart).cast())?);
            }
        }
        (!owner.is_null()).then(|| text_of(owner)).transpose()?
    };
    let user = this_user()?;
    let is_stranger =
        |id: &String| *id != user && !TRUSTED.contains(&id.as_str()) && !id.starts_with(SANDBOXES);
    writers.retain(is_stranger);
    Ok(Strangers { owner: owner.filter(is_stranger), writers })
}

/// It takes no rights from its parent, which at the top of a drive lets every user write.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    let rules = format!("D:P(A;OICI;FA;;;{})(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)", this_user()?);
    let mut descriptor = Allocated(null_mut());
    // SAFETY: both strings end in zero, and the descriptor outlives its use.
    unsafe {
        succeeded(ConvertStringSecurityDescriptorToSecurityDescriptorW(
            wide(rules).as_ptr(),
            SDDL_REVISION_1,
            &mut descriptor.0,
            null_mut(),
        ))?;
        let attributes = SECURITY_ATTRIBUTES {
            nLength: size_of::<SECURITY_ATTRIBUTES>() as u32,
            lpSecurityDescriptor: descriptor.0,
            bInheritHandle: 0,
        };
        succeeded(CreateDirectoryW(wide(folder).as_ptr(), &attributes))
    }
}
